package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.expression.Template;
import io.propstore.expression.Values;
import io.propstore.problem.Problem;
import io.propstore.yaml.Yaml;
import java.util.List;

/** Where a step's result goes: {@code body} or {@code vars}, and the fields to follow from there. */
record Output(boolean variable, List<String> fields) {
    static final Output BODY = new Output(false, List.of());

    static Output read(Yaml yaml) {
        String text = yaml.text("'output'").strip();
        List<String> place = yaml.checked(() -> Template.parse(text.contains("{") ? text : "${" + text + "}"))
                .fieldPath()
                .orElse(List.of(""));
        boolean variable = place.get(0).equals("vars") && place.size() > 1;
        if (!variable && !place.get(0).equals("body")) {
            throw yaml.fault("'output' must name a place, as in ${vars.x}, ${body} or ${body.x}.");
        }
        return new Output(variable, place.subList(1, place.size()));
    }

    void write(JsonNode result, Frame frame, Memory memory) {
        if (variable) {
            String name = fields.get(0);
            frame.setVariable(name, placed(frame.vars().path(name), 1, result), memory);
        } else {
            frame.setBody(placed(frame.body(), 0, result), memory);
        }
    }

    /** A copy of the value with the result in it. What is missing on the way becomes a map. */
    private JsonNode placed(JsonNode value, int depth, JsonNode result) {
        if (depth == fields.size()) {
            return result;
        }
        String field = fields.get(depth);
        ObjectNode copy = JsonNodeFactory.instance.objectNode();
        if (value instanceof ObjectNode object) {
            copy.setAll(object);
        } else if (!value.isNull() && !value.isMissingNode()) {
            throw Values.failure(
                    "'output' cannot set the field " + Problem.quote(field) + " of " + Values.describe(value) + ".");
        }
        return copy.set(field, placed(value.path(field), depth + 1, result));
    }
}
