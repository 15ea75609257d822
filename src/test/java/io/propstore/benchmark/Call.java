package io.propstore.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;

/**
 * A command with its arguments, written as a step. Beside them an untimed call may have {@code times}, how often it is
 * made; {@code until}, the number of items that it waits for; and {@code keep}, a field of its answer that becomes a
 * variable.
 */
record Call(JsonNode step) {
    private static final String FORM = "application/x-www-form-urlencoded";

    String command() {
        return step.fieldNames().next();
    }

    JsonNode options() {
        return step.<ObjectNode>deepCopy().without(command());
    }

    /** The call on the command route. Its {@code input} or {@code value} is the body; without one, a form is. */
    Request request(Variables variables) {
        ObjectNode arguments = (ObjectNode) variables.fill(step.get(command()));
        JsonNode body = arguments.remove(arguments.has("input") ? "input" : "value");
        String route = Propstore.COMMAND + command();
        String form = arguments.properties().stream()
                .map(argument -> argument.getKey() + "=" + URLEncoder.encode(text(argument.getValue()), UTF_8))
                .collect(joining("&"));
        return body == null
                ? Request.post(route, FORM, form)
                : Request.post(route + "?" + form, body.isTextual() ? Request.TEXT : Request.JSON, text(body));
    }

    private static String text(JsonNode value) {
        return value.isTextual() ? value.asText() : value.toString();
    }
}
