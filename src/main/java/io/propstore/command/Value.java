package io.propstore.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.json.Json;
import io.propstore.json.JsonString;
import io.propstore.property.ValueType;
import org.jspecify.annotations.Nullable;

/** As the type of a parameter: what a property is to hold. */
public record Value(JsonNode argument) {
    /** Whether a pipeline gave a map or list, which is stored as JSON. */
    public boolean isStructured() {
        return argument.isContainerNode();
    }

    /** What a property of this type stores. A string that came out of JSON becomes a JSON string again. */
    public @Nullable String text(ValueType type) {
        if (argument.isNull()) {
            return null;
        }
        return argument instanceof JsonString && type.isJson() ? Json.write(argument) : Json.text(argument);
    }
}
