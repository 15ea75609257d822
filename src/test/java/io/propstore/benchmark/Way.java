package io.propstore.benchmark;

import com.fasterxml.jackson.databind.JsonNode;

/** The interfaces through which a command can be called. {@code described} is its entry in {@code command.list}. */
enum Way {
    COMMAND("Command route"),
    REST("REST route"),
    STEP("Stored pipeline"),
    TRIGGERED("Triggered run");

    private final String title;

    Way(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    boolean takes(Case subject, JsonNode described) {
        return switch (this) {
            case COMMAND -> described.required("alone").asBoolean();
            case REST -> subject.rest().isPresent();
            case STEP, TRIGGERED -> described.required("step").asBoolean();
        };
    }

    TimedCall open(Connection connection, Case subject, JsonNode described, Variables first) {
        Script script =
                new Script(subject, described.required("effect").asText().equals("writes"));
        String expected = first.fill(subject.expect());
        return switch (this) {
            case COMMAND ->
                variables -> connection.time(subject.call().orElseThrow().request(variables), expected);
            case REST -> variables -> rest(connection, subject, variables, expected);
            case STEP -> {
                String route = "/api/v3/pipeline:" + Script.store(connection, first, script.steps(first, "body"));
                yield variables -> connection.time(
                        Request.post(route, Request.JSON, script.data(variables).toString()), expected);
            }
            case TRIGGERED -> new TriggeredCall(connection, script, first);
        };
    }

    private static double rest(Connection connection, Case subject, Variables variables, String expected) {
        String[] words = variables.fill(subject.rest().orElseThrow()).split(" ", 2);
        String target = Propstore.PROPERTIES + words[1];
        return switch (words[0]) {
            case "GET" -> connection.time(Request.get(target), expected);
            case "PUT" -> connection.time(Request.put(target, Request.TEXT, variables.fill("<text>")), expected);
            default -> connection.time(Request.bare(words[0], target), "");
        };
    }
}
