package io.propstore.property.query;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.net.MediaType;
import io.propstore.database.Sql;
import io.propstore.property.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Conditions on the column {@code type}, which holds media types as they were written. */
final class TypeFilter {
    private static final String END = "\\s*(;|$)";
    private static final String BASE64 = parameter("encoding", "base64");

    private TypeFilter() {}

    /** Null stands for the JSON types and {@code *} for all. Any other matches itself, with or without further parameters. */
    static Function<Sql, String> of(@Nullable String wanted) {
        if (wanted == null) {
            return sql -> "(type = 'application/json' OR type ~* " + sql.bind("^[^;]*[/+]\\s*json" + END)
                    + " AND type !~* " + sql.bind(BASE64) + ")";
        }
        if (wanted.strip().equals("*")) {
            return sql -> "TRUE";
        }
        ValueType type = ValueType.parse(wanted);
        MediaType media = MediaType.parse(Ascii.toLowerCase(type.toString()));
        List<String> parts = new ArrayList<>(
                List.of("^" + literally(media.type()) + "\\s*/\\s*" + literally(media.subtype()) + END));
        media.parameters().forEach((name, value) -> {
            // Text is stored as Unicode, whatever charset it came in.
            if (type.isBase64() || !name.equals("charset")) {
                parts.add(parameter(name, value));
            }
        });
        return sql -> parts.stream().map(part -> "type ~* " + sql.bind(part)).collect(joining(" AND "))
                + (type.isBase64() ? "" : " AND type !~* " + sql.bind(BASE64));
    }

    private static String parameter(String name, String value) {
        return ";\\s*" + literally(name) + "\\s*=\\s*\"?" + literally(value) + "\"?" + END;
    }

    private static String literally(String text) {
        return text.replaceAll("\\W", "\\\\$0");
    }
}
