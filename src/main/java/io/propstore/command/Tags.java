package io.propstore.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.propstore.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** As the type of a parameter: an object of strings, also written as {@code a:1, b:2}. */
public record Tags(Map<String, String> values) {
    static Tags of(JsonNode argument) {
        JsonNode given =
                argument.isTextual() && argument.asText().stripLeading().startsWith("{")
                        ? Json.parseParameter(argument.asText())
                        : argument;
        Map<String, String> tags = new LinkedHashMap<>();
        if (given.isObject()) {
            given.forEachEntry(
                    (name, value) -> add(tags, name, value.isValueNode() && !value.isNull() ? value.asText() : null));
        } else {
            for (String pair : Splitter.on(',').trimResults().omitEmptyStrings().split(Json.text(given))) {
                List<String> parts = Splitter.on(':').trimResults().limit(2).splitToList(pair);
                add(tags, parts.get(0), parts.size() == 2 && !given.isArray() ? parts.get(1) : null);
            }
        }
        return new Tags(tags);
    }

    private static void add(Map<String, String> tags, String name, @Nullable String value) {
        if (name.isEmpty() || value == null || !isStorable(name) || !isStorable(value)) {
            throw new IllegalArgumentException();
        }
        tags.put(name, value);
    }

    /** The database's JSON holds neither a NUL nor half of a surrogate pair, and fails a search for one. */
    private static boolean isStorable(String text) {
        return text.codePoints().noneMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE);
    }
}
