package io.propstore.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** A case as a pipeline that is stored once. What differs from call to call reaches it as data. */
record Script(Case subject, boolean writes) {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    /** A step that writes leaves the body alone, so its result is fetched: the input must not come back instead. */
    ArrayNode steps(Variables variables, String source) {
        ArrayNode steps = (ArrayNode) variables.refer(template(), source);
        if (writes) {
            ((ObjectNode) steps.get(0).get(subject.command())).put("output", "${vars.result}");
            steps.addObject().put("body.set", "${vars.result}");
        } else if (steps.isEmpty()) {
            steps.addObject().put("body.set", "nothing");
        }
        return steps;
    }

    JsonNode data(Variables variables) {
        ObjectNode data = JSON.objectNode();
        Stream.concat(variables.varying(template()), subject.sends())
                .distinct()
                .forEach(name -> data.set(name, variables.get(name)));
        return data;
    }

    /** Stores the steps, and returns their path. */
    static String store(Connection connection, Variables variables, JsonNode steps) {
        String path = variables.fill("<dir>/script");
        connection.send(Request.put("/api/v3/pipeline:" + path, "application/yaml", steps.toString()));
        return path;
    }

    private JsonNode template() {
        return subject.call()
                .<JsonNode>map(call -> JSON.arrayNode().add(call.step()))
                .orElseGet(subject::steps);
    }
}
