package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.expression.Binding;
import io.propstore.json.Json;
import io.propstore.pipeline.Section;
import io.propstore.problem.Problem;
import io.propstore.yaml.Yaml;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A pipeline's {@code datastores}: the ids that its expressions can use as names. */
@Singleton
class StoresSection implements Section {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

    /** The stores that one pipeline names. */
    record Ids(Set<String> names, Finder finder) implements Part {
        @Override
        public Binding bind(String id, Run run) {
            return new StoreBinding(id, run.location().orElse(""), finder);
        }
    }

    private final Finder finder;

    StoresSection(Finder finder) {
        this.finder = finder;
    }

    @Override
    public String key() {
        return "datastores";
    }

    @Override
    public JsonNode schema() {
        return Json.parse("""
                {"description": "The ids of data stores to put in scope: a kkv store as a function, any other as its document.",
                 "type": "array", "items": {"type": "string"}}
                """);
    }

    @Override
    public Part read(Yaml yaml) {
        Set<String> ids =
                yaml.list("'datastores'").stream().map(StoresSection::id).collect(Collectors.toUnmodifiableSet());
        return new Ids(ids, finder);
    }

    private static String id(Yaml item) {
        String id = item.text("The id of a data store");
        if (!NAME.matcher(id).matches()) {
            throw item.fault(
                    Problem.quote(id) + " cannot be a name in expressions, which has only letters, digits and '_',"
                            + " and does not start with a digit. Read this store with datastore.read.");
        }
        return id;
    }
}
