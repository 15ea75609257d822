package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Caller;
import io.propstore.expression.Binding;
import io.propstore.expression.Scope;
import io.propstore.expression.Template;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Section;
import io.propstore.problem.Problem;
import io.propstore.yaml.Yaml;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A pipeline's {@code caches}: the aliases that its expressions look documents up in. */
@Singleton
class CachesSection implements Section {
    private static final List<String> SOURCES = List.of("data", "pipeline", "pattern");

    /** Opens a cache at its first use. */
    @FunctionalInterface
    interface Source {
        Cache open(Run run, Scope scope);
    }

    /** The result of a stored pipeline. */
    private record PipelineSource(String what, String path) implements Source {
        @Override
        public Cache open(Run run, Scope scope) {
            return new ListCache(documents(what, run.resultOf(PropertyPath.parse(path, namespace(scope)))));
        }
    }

    private record Caches(Map<String, Source> sources) implements Part {
        @Override
        public Set<String> names() {
            return Set.of(CacheFunctions.NAME);
        }

        @Override
        public Binding bind(String name, Run run) {
            return new CacheFunctions(sources, run);
        }
    }

    private final CacheRepository repository;

    CachesSection(CacheRepository repository) {
        this.repository = repository;
    }

    static boolean runsPipeline(Part part) {
        return part instanceof Caches caches
                && caches.sources().values().stream().anyMatch(PipelineSource.class::isInstance);
    }

    @Override
    public String key() {
        return "caches";
    }

    @Override
    public JsonNode schema() {
        return Json.parse("""
                {"description": "Aliases for lists of documents, which cache.retrieve(alias, filter) and its kin look up.",
                 "type": "object",
                 "additionalProperties": {
                   "type": "object", "minProperties": 1, "maxProperties": 1, "additionalProperties": false,
                   "properties": {
                     "data": {"description": "The documents themselves.", "type": "array"},
                     "pipeline": {"description": "The path of a stored pipeline whose result they are.", "type": "string"},
                     "pattern": {"description": "The pattern of the JSON properties that they are.", "type": "string"}}}}
                """);
    }

    @Override
    public Part read(Yaml yaml) {
        Map<String, Source> sources = new HashMap<>();
        yaml.map("'caches'").entries().forEach((alias, entry) -> sources.put(alias, source(alias, entry.value())));
        return new Caches(Map.copyOf(sources));
    }

    /** To a pipeline without caches every alias is unknown, and a lookup answers as it does for any such alias. */
    @Override
    public Optional<Part> impliedBy(String text) {
        return CacheFunctions.areNamedIn(text) ? Optional.of(new Caches(Map.of())) : Optional.empty();
    }

    private Source source(String alias, Yaml yaml) {
        String what = "The cache " + Problem.quote(alias);
        Collection<Yaml.Entry> given =
                yaml.map(what).withOnly(SOURCES, what).entries().values();
        if (given.size() != 1) {
            throw yaml.fault(what + " needs exactly one of " + String.join(", ", SOURCES) + ".");
        }
        Yaml.Entry entry = given.iterator().next();
        if (entry.name().equals("data")) {
            List<JsonNode> documents =
                    entry.value().list("'data'").stream().map(Yaml::data).toList();
            return (run, scope) -> new ListCache(documents);
        }
        String text = entry.value().text("'" + entry.name() + "'");
        if (!entry.value().checked(() -> Template.parse(text)).isLiteral()) {
            throw entry.value().fault(what + " takes no expression. Put what varies into the filter of the lookup.");
        }
        String literal = Template.parse(text).literal();
        if (entry.name().equals("pattern")) {
            requireValid(entry.value(), () -> PathPattern.parse(literal, Caller.MAIN));
            return (run, scope) -> new PatternCache(PathPattern.parse(literal, namespace(scope)), repository);
        }
        requireValid(entry.value(), () -> PropertyPath.parse(literal, Caller.MAIN));
        return new PipelineSource(what, literal);
    }

    private static void requireValid(Yaml yaml, Runnable parse) {
        try {
            parse.run();
        } catch (Problem e) {
            throw yaml.fault(e.detail());
        }
    }

    private static String namespace(Scope scope) {
        return scope.actor().caller().namespace();
    }

    private static List<JsonNode> documents(String what, JsonNode result) {
        if (result.isObject()) {
            return List.of(result);
        }
        if (!result.isArray() && !result.isNull()) {
            throw Values.failure(
                    what + " needs a list of documents, but its pipeline gave " + Values.describe(result) + ".");
        }
        return result.valueStream().toList();
    }
}
