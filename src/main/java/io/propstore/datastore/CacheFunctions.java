package io.propstore.datastore;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.expression.Arguments;
import io.propstore.expression.Binding;
import io.propstore.expression.ListBuilder;
import io.propstore.expression.Scope;
import io.propstore.expression.Values;
import io.propstore.pipeline.Section;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The name {@code cache} in expressions, with its eight functions. */
final class CacheFunctions implements Binding {
    static final String NAME = "cache";

    private static final String SAFE = "safe";
    private static final List<String> FUNCTIONS = Stream.of("retrieve", SAFE + "Retrieve")
            .flatMap(verb -> Stream.of(verb, verb + "First", verb + "Last", verb + "All"))
            .toList();

    private final Map<String, CachesSection.Source> sources;
    private final Section.Run run;
    private final Map<String, Cache> opened = new HashMap<>();

    CacheFunctions(Map<String, CachesSection.Source> sources, Section.Run run) {
        this.sources = sources;
        this.run = run;
    }

    static boolean areNamedIn(String text) {
        return FUNCTIONS.stream().anyMatch(function -> text.contains(NAME + "." + function));
    }

    @Override
    public JsonNode value(Scope scope) {
        throw Values.failure("'cache' has no value. Look a document up with cache.retrieve(alias, filter).");
    }

    @Override
    public JsonNode invoke(Arguments call) {
        String function = call.function();
        if (!FUNCTIONS.contains(function)) {
            throw Values.failure("'cache' has no function " + Problem.quote(function) + "."
                    + Spelling.suggestion(function, FUNCTIONS));
        }
        boolean safe = function.startsWith(SAFE);
        call.requireCount(safe ? 0 : 2, 2, NAME + "." + function + "(alias, filter)");
        if (safe && !(call.has(1) && isAlias(call.get(0)) && isFilter(call.get(1)))) {
            return NullNode.getInstance();
        }
        String alias = call.text(0);
        if (!isFilter(call.get(1))) {
            throw call.expected(1, "a map such as {id: 1}");
        }
        if (!sources.containsKey(alias)) {
            throw Values.failure("Alias " + Problem.quote(alias) + " missing from the cache."
                    + (sources.isEmpty()
                            ? " This pipeline has no 'caches'."
                            : Spelling.suggestion(alias, sources.keySet())));
        }
        return lookUp(function, open(alias, call.scope()), call.get(1), call.scope())
                .orElse(NullNode.getInstance());
    }

    private boolean isAlias(JsonNode value) {
        return value.isValueNode() && !value.isNull() && sources.containsKey(value.asText());
    }

    /** The language reads <code>{}</code> as an empty list. */
    private static boolean isFilter(JsonNode value) {
        return value.isObject() || (value.isArray() && value.isEmpty());
    }

    /** Opening may run a pipeline that comes here again, which {@code computeIfAbsent} does not allow. */
    private Cache open(String alias, Scope scope) {
        Cache cache = opened.get(alias);
        if (cache == null) {
            cache = requireNonNull(sources.get(alias)).open(run, scope);
            opened.put(alias, cache);
        }
        return cache;
    }

    private static Optional<JsonNode> lookUp(String function, Cache cache, JsonNode filter, Scope scope) {
        if (function.endsWith("All")) {
            ListBuilder matches = new ListBuilder(scope.budget());
            cache.each(filter, scope, matches::add);
            return Optional.of(matches.build()).filter(list -> !list.isEmpty());
        }
        return function.endsWith("Last") ? cache.last(filter, scope) : cache.first(filter, scope);
    }
}
