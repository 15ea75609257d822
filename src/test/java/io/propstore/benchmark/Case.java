package io.propstore.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One command with one size of input, as commands.yaml has it.
 *
 * @param input describes the input in the report
 * @param fields the case as it is written
 * @param fixtures lists of set-up calls, by the names that may stand for them
 */
record Case(String input, int size, JsonNode fields, JsonNode fixtures) {

    /** When untimed calls are made: first of all, before and after each timed call, and last of all. */
    enum Phase {
        GIVEN,
        BEFORE,
        AFTER,
        END
    }

    String command() {
        return call().map(Call::command)
                .orElseGet(() -> fields.required("command").asText());
    }

    String name() {
        String slug = input.replaceAll(",(?=\\d)", "").replaceAll("\\W+", "-");
        return slug.isEmpty() ? command() : command() + "/" + slug;
    }

    /** What is timed. A case that needs several steps has a {@code command} and {@link #steps} instead. */
    Optional<Call> call() {
        return Optional.ofNullable(fields.get("call")).map(Call::new);
    }

    JsonNode steps() {
        return fields.required("steps");
    }

    /** Variables that a pipeline is sent although no step uses them. */
    Stream<String> sends() {
        return Streams.stream(fields.path("sends")).map(JsonNode::asText);
    }

    /** The method, and what follows the route of properties in the URL. */
    Optional<String> rest() {
        return Optional.ofNullable(fields.get("rest")).map(JsonNode::asText);
    }

    /** Text that the answer must contain, for commands that also succeed when they find nothing. */
    String expect() {
        return fields.path("expect").asText();
    }

    List<Call> untimed(Phase phase) {
        return Streams.stream(fields.path(phase.name().toLowerCase(Locale.ROOT)))
                .flatMap(entry ->
                        entry.isTextual() ? Streams.stream(fixtures.required(entry.asText())) : Stream.of(entry))
                .map(Call::new)
                .toList();
    }
}
