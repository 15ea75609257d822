package io.propstore.pipeline.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.command.Input;
import io.propstore.expression.Budget;
import io.propstore.json.Json;
import io.propstore.property.ValueType;
import io.propstore.yaml.YamlReader;
import io.vertx.core.buffer.Buffer;
import java.util.Base64;
import java.util.Optional;

/** Turns content that comes into a run into data, and refuses it first if it would be too large in memory. */
public final class Content {

    private Content() {}

    /**
     * JSON is parsed, other text stays text, and binary content becomes base64. Without a type it is JSON if it is
     * well-formed, and else text. No content is null.
     */
    public static JsonNode of(Buffer bytes, Optional<ValueType> type, Budget budget) {
        if (bytes.length() == 0) {
            return NullNode.getInstance();
        }
        if (type.isPresent() && !type.get().isText()) {
            return budget.text(Base64.getEncoder().encodeToString(bytes.getBytes()));
        }
        String text = Json.withoutByteOrderMark(Input.text(bytes, type.orElse(ValueType.TEXT)));
        boolean json = type.map(ValueType::isJson).orElseGet(() -> YamlReader.isJson(text));
        return json ? budget.json(text) : budget.text(text);
    }
}
