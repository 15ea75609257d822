package io.propstore.command.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.json.Json;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class TransferTest extends ApiTest {
    private static final String SCHEMA = JSON + "; type=schema";

    @ParameterizedTest
    @ValueSource(strings = {"skip", "update", "rollback"})
    void anExportComesBackAsItWas(String strategy) {
        put(
                "a",
                "\uFEFF{\"n\": 1.10}\r\n",
                "type",
                JSON,
                "tags",
                "team:blue",
                "timeToLive",
                1000.5,
                "defaultValue",
                "{}");
        put("b/ü", "line\nbreak \u2028 😀");
        attach("a", "big", "x".repeat(700_000));
        attach("a", "empty", "");
        attach("b/ü", "chunked", "");
        List.of("ab", "c")
                .forEach(chunk -> api.upload(
                                "property.attachment.chunk.put",
                                chunk,
                                "text/plain",
                                "path",
                                at("b/ü"),
                                "name",
                                "chunked")
                        .ok());
        call(
                "property.attachment.checksum",
                "path",
                at("b/ü"),
                "name",
                "chunked",
                "checksum",
                "md5=d01939207250a67be1cfa7b7a7a1e4a9");
        String export = export();
        call("property.delete", "pattern", at("**"));

        assertThat(load(export, strategy).ok().json()).isEqualTo(tally(2, 0, 0));

        UnaryOperator<String> lasting =
                text -> text.replaceAll("\"(revision|updated)\":\\w+|\"chunks\":0,\"checksum\":[^}]+", "");
        assertThat(lasting.apply(export())).isEqualTo(lasting.apply(export));
        assertThat(events().get(events().size() - 1).at("/headers/reason").asText())
                .isEqualTo("imported");
    }

    @Test
    void theStrategyDecidesOnAnOccupiedPath() {
        JsonNode uuid = put("b", "old").get("uuid");
        String file = "[" + envelope("a", "\"value\": \"new\"") + ",\n" + envelope("b", "\"value\": \"new\"") + "]";

        load(file, "rollback").refused(409, "already_exists", "Line 2");
        assertThat(names()).containsExactly("b");
        assertThat(load(file, "skip").ok().json()).isEqualTo(tally(1, 0, 1));
        assertThat(value("b")).isEqualTo("old");
        assertThat(load(file, "update").ok().json()).isEqualTo(tally(0, 2, 0));
        assertThat(List.of(value("b"), get("b").get("uuid"))).containsExactly("new", uuid);
    }

    @Test
    void aUuidIsKeptOnlyIfItIsFree() {
        String trashed = put("gone", "v").get("uuid").asText();
        call("property.delete", "path", at("gone"), "trashBin", true);
        String free = UUID.randomUUID().toString();

        load(
                        envelope("a", "\"uuid\": \"" + trashed + "\"")
                                + envelope("b", "\"uuid\": \"" + free + "\"")
                                + envelope("c", "\"uuid\": \"" + free + "\""),
                        "skip")
                .ok();

        assertThat(get("b").get("uuid").asText()).isEqualTo(free);
        assertThat(Stream.of("a", "c").map(name -> get(name).get("uuid").asText()))
                .doesNotContain(trashed, free);
    }

    @Test
    void noBeginningOfAnExportPassesAsComplete() {
        put("a", "1");
        attach("a", "f", "bytes");
        put("b", "2");
        String export = export().strip();
        call("property.delete", "pattern", at("**"));

        IntStream.range(0, export.length())
                .filter(end -> end % 23 == 0 || export.charAt(end) == '\n' || export.charAt(end - 1) == '\n')
                .forEach(end -> load(export.substring(0, end), "update").refused(400, "invalid_value"));
        load(export.replace("Ynl0ZXM=", "Ynl0ZXo="), "update").refused(400, "invalid_value", "checksum");

        assertThat(names()).isEmpty();
        assertThat(load(export(), "skip").ok().json()).isEqualTo(tally(0, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "rollback"})
    void aSchemaMayComeAfterThoseThatNameIt(String strategy) {
        put("z", "{}", "type", SCHEMA);
        put("y", Map.of("required", List.of("n")), "type", SCHEMA, "schema", at("z"));
        put("a", Map.of("n", 1), "schema", at("y"));
        String export = export().replace(MAIN, "/pipeforce/elsewhere/");
        call("property.delete", "pattern", at("**"));

        assertThat(load(export, strategy).ok().json()).isEqualTo(tally(3, 0, 0));

        assertThat(get("a").get("schema").asText()).isEqualTo(MAIN + at("y"));
        assertThat(Stream.of("z", "y", "a")
                        .map(name -> get(name).get("revision").asLong()))
                .isSorted();
    }

    @Test
    void aBatchedImportTellsHowFarItGotAndOneTransactionLeavesNothing() {
        String file = IntStream.range(0, 1500)
                        .mapToObj(number -> envelope("p" + number, "\"value\": \"v\"") + "\n")
                        .collect(joining())
                + envelope("bad", "\"value\": \"{\", \"type\": \"application/json\"");

        load(file, "rollback").refused(400, "invalid_value", "Line 1501");
        assertThat(names()).isEmpty();
        load(file, "skip").refused(400, "invalid_value", "created 1000 ");
        assertThat(load(file.replace("\"{\"", "\"1\""), "skip").ok().json()).isEqualTo(tally(501, 0, 1000));
    }

    @Test
    void aFileMayBeWrittenInAnEditor() {
        load("\uFEFF\r\n[\r\n" + envelope("a", "\"value\": {\"n\": [1.10, 1e5]}") + "\r\n]\r\n\r\n", "skip")
                .ok();

        assertThat(List.of(value("a"), get("a").get("type").asText())).containsExactly("{\"n\":[1.10,1e5]}", JSON);
    }

    @Test
    void whatIsTrashedOrExpiredIsSkippedAndPipelinesArriveDisabled() {
        String pipeline = "\"type\": \"" + PIPELINE + "\", \"value\": \"pipeline: [{property.exists: {path: a}}]\"";
        String file = envelope("old", "\"created\": 5, \"timeToLive\": 1")
                + envelope("trashed", "\"trashed\": true")
                + envelope("p", pipeline);

        assertThat(load(file, "skip").ok().json()).isEqualTo(tally(1, 0, 2));
        assertThat(get("p").get("enabled").asBoolean()).isFalse();
        api.upload("property.import", file, JSON, "strategy", "update", "activate", true)
                .ok();
        assertThat(get("p").get("enabled").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "vlaue": 1                  | value
            "uuid": "x"                 | uuid
            "created": "today"          | created
            "timeToLive": -1            | timeToLive
            "tags": {"a": null}         | tags
            "attachments": [1]          | attachments
            "attachments": [{"name": "f", "length": 1}] | cut off
            "value": "a", "value": "b"  | Duplicate
            "value": "\\u0000"          | NUL
            "value": "\\ud800", "schema": "s" | Unicode
            """)
    void aFaultyEnvelopeIsNamed(String fields, String naming) {
        load(envelope("a", fields), "update").refused(400, "invalid_value", naming);
    }

    private String envelope(String name, String fields) {
        return "{\"path\": \"" + at(name) + "\", " + fields + "}";
    }

    private void attach(String property, String name, String content) {
        api.upload("property.attachment.put", content, "text/plain", "path", at(property), "name", name)
                .ok();
    }

    private String export() {
        return api.call("property.export", "pattern", at("**")).ok().text();
    }

    private Reply load(String file, String strategy) {
        return api.upload("property.import", file, "application/x-ndjson", "strategy", strategy);
    }

    private static JsonNode tally(int created, int updated, int skipped) {
        return Json.tree(Map.of("created", created, "updated", updated, "skipped", skipped));
    }
}
