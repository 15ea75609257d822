package io.propstore.benchmark;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The table of the suite {@code commands}. */
record Cases(JsonNode table) {

    static Cases read() {
        try (InputStream yaml = Resources.getResource("benchmark/commands.yaml").openStream()) {
            return new Cases(new YAMLMapper().readTree(yaml));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Case> all() {
        return Streams.stream(table.required("cases")).flatMap(this::sized).toList();
    }

    List<Case> smallest() {
        return Streams.stream(table.required("cases"))
                .flatMap(fields -> sized(fields).limit(1))
                .toList();
    }

    /** Those of the commands that have neither a case nor a reason to have none. */
    List<String> missing(Collection<String> commands) {
        List<String> timed = all().stream().map(Case::command).toList();
        return commands.stream()
                .filter(command ->
                        !timed.contains(command) && !table.required("untimed").has(command))
                .sorted()
                .toList();
    }

    String reasons() {
        return table.required("untimed").properties().stream()
                .map(reason ->
                        "`%s` (%s)".formatted(reason.getKey(), reason.getValue().asText()))
                .collect(joining(", "));
    }

    private Stream<Case> sized(JsonNode fields) {
        String note = fields.path("note").asText();
        JsonNode fixtures = table.required("fixtures");
        if (!fields.has("sizes")) {
            return Stream.of(new Case(note, 1, fields, fixtures));
        }
        return table.required("sizes").required(fields.get("sizes").asText()).properties().stream()
                .map(size -> new Case(label(size, note), Integer.parseInt(size.getKey()), fields, fixtures));
    }

    private static String label(Map.Entry<String, JsonNode> size, String note) {
        return size.getValue().asText() + (note.isEmpty() ? "" : ", " + note);
    }
}
