package io.propstore.command.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PutTest extends ApiTest {
    @Test
    void onlyWhatIsGivenChanges() {
        put("a", Map.of("n", 1), "timeToLive", "60", "tags", "team:blue, tier: 1", "defaultValue", "{}");
        call("property.put", "key", at("a"), "value", "[2]");
        call("property.schema.put", "path", at("a"), "ttl", "90.5");
        JsonNode found = get("a");
        assertThat(List.of("value", "type", "timeToLive", "defaultValue"))
                .extracting(field -> found.get(field).asText())
                .containsExactly("[2]", JSON, "90.5", "{}");
        assertThat(found.get("tags")).isEqualTo(Api.json("{\"team\": \"blue\", \"tier\": \"1\"}"));
        assertThat(found.get("updated").asLong())
                .isGreaterThanOrEqualTo(found.get("created").asLong());
    }

    @Test
    void existStrategyDecidesAboutAnOccupiedPath() {
        JsonNode first = put("a", "1");
        JsonNode skipped = put("a", "2", "existStrategy", "SKIP");
        assertThat(skipped.get("result").asText()).isEqualTo("skip");
        assertThat(skipped.get("revision")).isEqualTo(first.get("revision"));
        api.call("property.schema.put", "path", at("a"), "existStrategy", "error")
                .refused(409, "already_exists", at("a"));
        assertThat(put("a", "1").get("result").asText()).isEqualTo("update");
        assertThat(events()).hasSize(2);
    }

    @Test
    void ifRevisionGuardsEveryWriteOfOneProperty() {
        long revision = put("a", "1", "ifRevision", 0).get("revision").asLong();
        api.call("property.schema.put", "path", at("a"), "ifRevision", 0)
                .refused(412, "revision_mismatch", "revision " + revision);
        Map<String, List<Object>> writes = Map.of(
                "property.put", List.of("value", "2"),
                "property.move", List.of("to", at("b")),
                "property.copy", List.of("to", at("b")),
                "property.tag.put", List.of("tags", "a:1"),
                "property.rollback", List.of("revision", revision),
                "property.lock.put", List.of(),
                "property.lock.remove", List.of(),
                "property.delete", List.of());
        writes.forEach((command, more) -> api.call(
                        command,
                        Stream.concat(Stream.of("path", at("a"), "ifRevision", revision + 1), more.stream())
                                .toArray())
                .refused(412, "revision_mismatch"));
        assertThat(events()).hasSize(1);
    }

    @Test
    void aRefusalSaysWhichArgumentIsAtFault() {
        put("a", "1", "type", JSON);
        api.call("property.put", "path", at("a"), "value", "x")
                .refused(400, "invalid_value", "the value of '" + MAIN + at("a") + "', whose type is '" + JSON);
        api.call("property.schema.put", "path", at("a"), "value", "2", "defaultValue", "x")
                .refused(400, "invalid_value", "the default value of");
        api.call("property.schema.put", "path", at("a"), "ttl", "1e30")
                .refused(400, "invalid_parameter", "or a number of minutes, up to");
        api.call("property.move", "path", at("a"), "to", "")
                .refused(400, "invalid_path", "'to' is empty. Give a path.");
        api.call("property.list", "pattern", at("*"), "after", "")
                .refused(400, "invalid_path", "leave the parameter out");
    }

    @Test
    void aValueMustFitItsTypeAlsoWhenOnlyTheTypeChanges() {
        put("text", "not JSON");
        api.call("property.schema.put", "path", at("text"), "type", "application/ld+json")
                .refused(400, "invalid_value", "line 1");
        for (String json : List.of("", "{", "{} {}", "01", "[".repeat(201) + "]".repeat(201))) {
            api.call("property.schema.put", "path", at("a"), "type", JSON, "value", json)
                    .refused(400, "invalid_value");
        }
        api.call("property.schema.put", "path", at("a"), "type", "image/png; encoding=base64", "value", "a?")
                .refused(400, "invalid_value", "base64");
        api.call("property.schema.put", "path", at("a"), "value", "a\0").refused(400, "invalid_value", "NUL");
        assertThat(events()).hasSize(1);
    }

    @Test
    void filesAsEditorsSaveThemAreKeptByteForByteAndReadAlike() {
        String json = "\uFEFF{\r\n  \"n\": 9007199254740993.10\r\n}\r\n";
        put("json", json, "type", "Application/JSON");
        put("wrapped", "AAEC\r\nAwQF\n", "type", "image/png; encoding=base64");
        assertThat(value("json")).isEqualTo(json);
        assertThat(api.call("property.value.list", "pattern", at("json")).json())
                .hasToString("[{\"n\":9007199254740993.10}]");
        assertThat(api.call("property.value.get", "path", at("wrapped")).bytes())
                .containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void theDefaultStandsInWhileThereIsNoValue() {
        call("property.schema.put", "path", at("a"));
        assertThat(call("property.value.get", "path", at("a")).isNull()).isTrue();
        call("property.schema.put", "path", at("a"), "defaultValue", "fallback");
        assertThat(api.call("property.value.get", "path", at("a")).text()).isEqualTo("fallback");
        call("property.put", "path", at("a"), "value", "");
        assertThat(api.call("property.value.get", "path", at("a")).ok().text()).isEmpty();
    }

    @Test
    void aValueOfTheGreatestSizeIsStoredAndALargerOneRefused() {
        String largest = "é".repeat(4 << 20);
        api.upload("property.schema.put", largest, "text/plain", "path", at("a"))
                .ok();
        api.upload("property.put", largest + "x", "text/plain", "path", at("a"))
                .refused(413, "too_large", "attachment");
        assertThat(largest.equals(value("a"))).isTrue();
    }

    @Test
    void anExpiredPropertyIsGoneAtOnceAndItsEventComesBeforeTheNextWrite() {
        String uuid = put("a", "old", "expiresIn", "0.002").get("uuid").asText();
        eventually(false, () -> call("property.exists", "path", at("a")).asBoolean());
        assertThat(names()).isEmpty();
        api.call("property.get", "uuid", uuid).refused(404, "not_found");
        api.call("property.put", "path", at("a"), "value", "x").refused(404, "not_found");
        assertThat(put("a", "new").get("result").asText()).isEqualTo("create");
        assertThat(events())
                .extracting(event -> event.get("eventKey").asText() + " "
                        + event.at("/headers/reason").asText())
                .containsExactly("property.created ", "property.deleted expired", "property.created ");
    }

    @Test
    void timeToLiveCountsFromCreationAndExpiresInFromNow() {
        put("a", "1");
        await().untilAsserted(() -> api.call("property.schema.put", "path", at("a"), "timeToLive", "0.00001")
                .refused(400, "invalid_parameter", "minutes old"));
        call("property.schema.put", "path", at("a"), "expiresIn", "10");
        JsonNode found = get("a");
        assertThat(found.get("created").asLong()
                        + Math.round(found.get("timeToLive").asDouble() * 60_000))
                .isEqualTo(found.get("updated").asLong() + 600_000);
        call("property.schema.put", "path", at("a"), "timeToLive", "0");
        assertThat(get("a").get("timeToLive").isNull()).isTrue();
    }
}
