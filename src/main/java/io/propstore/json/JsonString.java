package io.propstore.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;

/**
 * Text that was a string in a JSON document. Written where JSON is expected, it is a string again, whereas other text
 * is taken for JSON source. In every other respect it is ordinary text.
 */
public final class JsonString extends TextNode {
    private static final long serialVersionUID = 1L;

    public JsonString(String text) {
        super(text);
    }

    /**
     * Marks the strings of a tree that was just parsed, in place, and returns its root. The value and the default of a
     * property's envelope are left as they are, because they hold the property's source text.
     */
    public static JsonNode markAll(JsonNode parsed) {
        if (parsed instanceof ObjectNode object) {
            boolean envelope = object.has("defaultValue") && object.has("uuid") && object.has("type");
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                boolean source = envelope
                        && (field.getKey().equals("value") || field.getKey().equals("defaultValue"));
                if (!source) {
                    field.setValue(markAll(field.getValue()));
                }
            }
        } else if (parsed instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                array.set(index, markAll(array.get(index)));
            }
        }
        return parsed.isTextual() ? new JsonString(parsed.textValue()) : parsed;
    }
}
