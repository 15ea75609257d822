package io.propstore.pipeline.outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import com.google.common.hash.Hashing;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import io.propstore.json.JsonString;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.ValueType;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of an outside call, encoded as its {@code Content-Type} says. */
record RequestContent(String type, String text, Charset charset) {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String MULTIPART = "multipart/form-data";

    /** Escapes a part's name as browsers do. */
    private static final Escaper PART_NAME = Escapers.builder()
            .addEscape('"', "%22")
            .addEscape('\r', "%0D")
            .addEscape('\n', "%0A")
            .build();

    /** @param header the {@code Content-Type} that the step gives */
    static RequestContent of(JsonNode body, @Nullable String header) {
        if (header == null) {
            return new RequestContent(
                    body.isTextual() ? "text/plain; charset=utf-8" : "application/json", Json.text(body), UTF_8);
        }
        ValueType type = ValueType.parse(header);
        Charset charset = type.parameter("charset").map(RequestContent::charset).orElse(UTF_8);
        String text = body instanceof JsonString && type.isJson() ? Json.write(body) : Json.text(body);
        if (!charset.equals(UTF_8) && !charset.newEncoder().canEncode(text)) {
            throw refusal("The body has a character that " + charset + " lacks. Send it with charset=utf-8.");
        }
        if (!body.isTextual() && type.essence().equals(FORM)) {
            return new RequestContent(header, form(fields(body), charset), charset);
        }
        if (!body.isTextual() && type.essence().equals(MULTIPART)) {
            // No content holds its own digest, and a repeated call sends the same bytes.
            String boundary = Hashing.sha256().hashString(text, UTF_8).toString();
            return new RequestContent(MULTIPART + "; boundary=" + boundary, parts(fields(body), boundary), charset);
        }
        return new RequestContent(header, text, charset);
    }

    byte[] bytes() {
        return text.getBytes(charset);
    }

    private static String form(List<Map.Entry<String, String>> fields, Charset charset) {
        return fields.stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), charset) + "=" + URLEncoder.encode(field.getValue(), charset))
                .collect(Collectors.joining("&"));
    }

    private static String parts(List<Map.Entry<String, String>> fields, String boundary) {
        return fields.stream()
                .map(field -> "--" + boundary + "\r\nContent-Disposition: form-data; name=\""
                        + PART_NAME.escape(field.getKey()) + "\"\r\n\r\n" + field.getValue() + "\r\n")
                .collect(Collectors.joining("", "", "--" + boundary + "--\r\n"));
    }

    /** A list repeats its field, and null leaves it out. */
    private static List<Map.Entry<String, String>> fields(JsonNode body) {
        if (!body.isObject()) {
            throw refusal("The body of a form must be a map or text, not " + Values.describe(body) + ".");
        }
        return body.propertyStream()
                .flatMap(field -> (field.getValue().isArray()
                                ? field.getValue().valueStream()
                                : Stream.of(field.getValue()))
                        .filter(value -> !value.isNull())
                        .map(value -> field(field.getKey(), value)))
                .toList();
    }

    private static Map.Entry<String, String> field(String name, JsonNode value) {
        if (value.isContainerNode()) {
            throw refusal("The form field " + Problem.quote(name) + " cannot hold " + Values.describe(value)
                    + ". Give each part a field, such as 'address[city]', or use @json.stringify.");
        }
        return Map.entry(name, Json.text(value));
    }

    private static Charset charset(String name) {
        Charset charset = Charset.forName(name, null);
        if (charset == null || !charset.canEncode()) {
            throw refusal("The charset " + Problem.quote(name) + " is not known. Send the body with charset=utf-8.");
        }
        return charset;
    }

    private static Problem refusal(String detail) {
        return ErrorCode.INVALID_PARAMETER.problem(detail);
    }
}
