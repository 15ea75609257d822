package io.propstore.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the names in angle brackets stand for in a case. Data differs with {@code n}, so no write can be skipped.
 *
 * @param fixed {@code dir}, a folder of the case's own; {@code size}; and {@code mock}, the URL for outside calls
 * @param kept fields of earlier answers
 * @param n the number of the call
 */
record Variables(ObjectNode fixed, ObjectNode kept, Supplier<Values> values, int n) {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Pattern NAME = Pattern.compile("<(\\w+)>");

    /** With its id and its punctuation, an item has about 256 bytes. */
    private static final Values ITEM_TEXT = new Values(230);

    static Variables of(int size, String mock) {
        ObjectNode fixed = JSON.objectNode()
                .put("dir", Keys.endless().prefix() + "case")
                .put("size", size)
                .put("mock", mock);
        return new Variables(fixed, JSON.objectNode(), Suppliers.memoize(() -> new Values(size)), 0);
    }

    Variables turn(int number) {
        return new Variables(fixed, kept, values, number);
    }

    /** The names in a template whose values differ from call to call. */
    Stream<String> varying(JsonNode template) {
        return NAME.matcher(template.toString())
                .results()
                .map(name -> name.group(1))
                .filter(name -> !fixed.has(name));
    }

    String fill(String template) {
        return replace(JSON.textNode(template), this::get).asText();
    }

    JsonNode fill(JsonNode template) {
        return replace(template, this::get);
    }

    /** For a stored pipeline, which finds what varies in the fields of {@code source}. */
    JsonNode refer(JsonNode template, String source) {
        return replace(template, name -> fixed.has(name) ? get(name) : JSON.textNode("${" + source + "." + name + "}"));
    }

    JsonNode get(String name) {
        return switch (name) {
            case "n" -> JSON.numberNode(n);
            case "text" -> JSON.textNode(text(values.get()));
            case "checksum" -> JSON.textNode("md5=" + md5(md5(text(values.get()))));
            case "items" -> list(this::item);
            case "envelopes" ->
                list(id -> JSON.objectNode().put("path", fill("<dir>/a/") + id).set("value", item(id)));
            case "grants" ->
                list(id -> JSON.objectNode()
                        .put("pattern", n + "/" + id + "/**")
                        .set("allow", JSON.arrayNode().add("read")));
            case "pairs" -> {
                ObjectNode pairs = JSON.objectNode();
                ids().forEach(id -> pairs.withObjectProperty("top").set(id, item(id)));
                yield pairs;
            }
            default -> fixed.has(name) ? fixed.get(name) : kept.required(name);
        };
    }

    /** A name that is a whole text becomes its value, of whatever type. */
    private static JsonNode replace(JsonNode template, Function<String, JsonNode> value) {
        if (template.isObject()) {
            ObjectNode object = JSON.objectNode();
            template.properties().forEach(field -> object.set(field.getKey(), replace(field.getValue(), value)));
            return object;
        }
        if (template.isArray()) {
            ArrayNode array = JSON.arrayNode();
            template.forEach(item -> array.add(replace(item, value)));
            return array;
        }
        if (!template.isTextual()) {
            return template;
        }
        Matcher names = NAME.matcher(template.asText());
        return names.matches()
                ? value.apply(names.group(1))
                : JSON.textNode(names.replaceAll(name ->
                        Matcher.quoteReplacement(value.apply(name.group(1)).asText())));
    }

    private Stream<String> ids() {
        return IntStream.rangeClosed(1, fixed.get("size").asInt()).mapToObj(number -> "item-" + number);
    }

    private JsonNode list(Function<String, JsonNode> item) {
        return JSON.arrayNode().addAll(ids().map(item).toList());
    }

    private JsonNode item(String id) {
        return JSON.objectNode().put("id", id).put("text", text(ITEM_TEXT));
    }

    private String text(Values letters) {
        return letters.text(Integer.toString(10_000_000 + n));
    }

    @SuppressWarnings("deprecation") // Guava marks MD5 to warn off uses for security.
    private static String md5(String text) {
        return Hashing.md5().hashString(text, UTF_8).toString();
    }
}
