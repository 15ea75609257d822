package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.expression.Scope;
import io.propstore.expression.Template;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What a pipeline gives as a value: data with expressions anywhere in it. */
sealed interface Argument {
    /** Each result of an expression is held in the memory. */
    JsonNode evaluate(Scope scope, UnaryOperator<String> onInsert, Memory memory);

    /** Whether it is sure not to use the store. */
    default boolean isLocal() {
        return false;
    }

    record Literal(JsonNode value) implements Argument {
        @Override
        public JsonNode evaluate(Scope scope, UnaryOperator<String> onInsert, Memory memory) {
            return value;
        }

        @Override
        public boolean isLocal() {
            return true;
        }
    }

    record Text(Template template) implements Argument {
        @Override
        public JsonNode evaluate(Scope scope, UnaryOperator<String> onInsert, Memory memory) {
            return memory.hold(template.evaluate(scope, onInsert));
        }

        @Override
        public boolean isLocal() {
            return !template.readsStore();
        }
    }

    record Items(List<Argument> items) implements Argument {
        @Override
        public JsonNode evaluate(Scope scope, UnaryOperator<String> onInsert, Memory memory) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode(items.size());
            items.forEach(item -> array.add(item.evaluate(scope, onInsert, memory)));
            return array;
        }
    }

    record Fields(List<Map.Entry<Argument, Argument>> fields) implements Argument {
        @Override
        public JsonNode evaluate(Scope scope, UnaryOperator<String> onInsert, Memory memory) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            for (Map.Entry<Argument, Argument> field : fields) {
                JsonNode key = field.getKey().evaluate(scope, onInsert, memory);
                if (key.isNull() || key.isContainerNode()) {
                    throw Values.failure("A key must be text, not " + Values.describe(key) + ".");
                }
                object.set(Json.text(key), field.getValue().evaluate(scope, onInsert, memory));
            }
            return object;
        }
    }
}
