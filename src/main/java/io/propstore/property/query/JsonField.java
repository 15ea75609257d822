package io.propstore.property.query;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.propstore.database.Sql;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Scan;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A field of JSON values: the keys that lead to it from the top of the document. */
public record JsonField(List<String> keys) {
    private static final int LONGEST_NAME = 500;

    /** The field of that very name at the top of the document. */
    public static JsonField named(String key) {
        return new JsonField(List.of(key));
    }

    /** Reads keys that are separated by dots, or, for keys with a dot, a JSON Pointer. */
    public static JsonField parse(String text) {
        List<String> keys = text.startsWith("/")
                ? Splitter.on('/')
                        .splitToStream(text.substring(1))
                        .map(key -> key.replace("~1", "/").replace("~0", "~"))
                        .toList()
                : Splitter.on('.').splitToList(text);
        if (keys.contains("")
                || text.length() > LONGEST_NAME
                || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "'field' must be a name such as city, address.city or /address/city, not " + Problem.quote(text)
                            + ".");
        }
        return new JsonField(keys);
    }

    /** Narrows a scan to the JSON properties among it. */
    public static Scan ofJsonTypes(Scan scan) {
        return scan.where(TypeFilter.of(null));
    }

    /**
     * The SQL of a JSON value's text with its escapes resolved, except those that JSON requires. It is null for a value
     * that has no escape or is not JSON.
     */
    public static String unescapedValue(Sql sql) {
        return "CASE WHEN strpos(value, chr(92)) > 0 AND " + TypeFilter.of(null).apply(sql)
                + " THEN CAST(json_field(value, '{}') AS text) END";
    }

    /**
     * For {@link Scan#where} on a scan of the pattern: the value has this field, and it equals the given JSON. Numbers
     * compare by value, and nested values by content. An index on the field serves it, and no stored value makes it fail.
     */
    public Function<Sql, String> equalTo(JsonNode value, PathPattern pattern) {
        return sql -> {
            String wanted = "CAST(jsonb_text(" + sql.bind(Literals.json(value)) + ") AS jsonb)";
            return FieldIndex.range(pattern) + " AND " + key("value") + " = json_key(" + wanted + ") AND " + in("value")
                    + " = " + wanted;
        };
    }

    /** The SQL of what an index holds for this field of a column. */
    String key(String column) {
        return "json_key(" + in(column) + ")";
    }

    private String in(String column) {
        // As in stored documents, U+FFFD stands for what the database's text cannot hold.
        Stream<String> storable = keys.stream().map(key -> key.replaceAll("[\\x00\\p{Cs}]", "\uFFFD"));
        return "json_field(" + column + ", ARRAY["
                + storable.map(Literals::text).collect(joining(", ")) + "])";
    }

    JsonField then(String key) {
        return new JsonField(Stream.concat(keys.stream(), Stream.of(key)).toList());
    }

    /** The form that {@link #parse} reads. */
    @Override
    public String toString() {
        return keys.stream().noneMatch(key -> key.contains(".") || key.startsWith("/"))
                ? String.join(".", keys)
                : keys.stream()
                        .map(key -> "/" + key.replace("~", "~0").replace("/", "~1"))
                        .collect(joining());
    }
}
