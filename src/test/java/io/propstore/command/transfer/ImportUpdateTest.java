package io.propstore.command.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an import does to the properties that are already there. */
@QuarkusTest
class ImportUpdateTest extends ApiTest {
    private static final String SCHEMA = JSON + "; type=schema";
    private static final String LISTENER = "- event.listen: {key: property.created, path: '%%/in/*'}\n- log: x\n";

    @Test
    void whatALineDoesNotNameStays() {
        put("schema", Map.of("maximum", 5), "type", SCHEMA);
        put("a", 1, "schema", at("schema"), "defaultValue", 0, "tags", "team:blue", "timeToLive", 60);
        JsonNode before = get("a");

        update(line("a", "\"value\": \"6\"")).refused(400, "invalid_value", "maximum");
        update(line("a", "\"value\": \"2\"")).ok();
        update(line("a", "\"type\": null")).ok();

        JsonNode after = get("a");
        assertThat(List.of("uuid", "created", "type", "schema", "defaultValue", "tags", "timeToLive"))
                .allSatisfy(field -> assertThat(after.get(field)).isEqualTo(before.get(field)));
        assertThat(value("a")).isEqualTo("2");
    }

    @Test
    void aFieldThatIsNullIsRemoved() {
        put("schema", Map.of(), "type", SCHEMA);
        put("a", 1, "schema", at("schema"), "defaultValue", 0, "tags", "team:blue", "timeToLive", 60);
        List<String> fields = List.of("value", "schema", "defaultValue", "tags", "timeToLive");

        update(line("a", fields.stream().map(name -> "\"" + name + "\": null").collect(joining(","))))
                .ok();

        assertThat(fields).map(get("a")::get).map(JsonNode::toString).containsOnly("null", "{}");
    }

    @Test
    void anotherTimeOfCreationDoesNotMoveTheExpiry() {
        put("a", "v", "timeToLive", 60);
        double expiry = expiry("a");

        update(line("a", "\"created\": 1000")).ok();
        assertThat(get("a").get("created").asLong()).isEqualTo(1000);
        assertThat(expiry("a")).isCloseTo(expiry, within(1.0));

        update(line("a", "\"timeToLive\": \"2h\"")).ok();
        assertThat(expiry("a")).isCloseTo(get("a").get("updated").asLong() + 7_200_000, within(1.0));
    }

    @Test
    void aListenerStaysOnOrOffUnlessItsLineSwitchesItOff() {
        save("on", LISTENER);
        save("off", LISTENER);
        String export = api.call("property.export", "pattern", at("**")).ok().text();
        call("property.schema.put", "path", at("off"), "enabled", false);

        update(export).ok();
        update(line("on", "\"value\": \"- log: y\"") + line("off", "\"value\": \"- log: y\""))
                .ok();
        assertThat(List.of("on", "off"))
                .map(name -> get(name).get("enabled").asBoolean())
                .containsExactly(true, false);

        update(line("on", "\"enabled\": false")).ok();
        assertThat(get("on").get("enabled").asBoolean()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 998})
    void aFileThatFitsOneBatchIsAllOrNothing(int furtherLines) {
        String file = line("a", "\"value\": 6, \"schema\": \"" + at("schema") + "\"")
                + line("schema", "\"value\": {\"maximum\": 5}, \"type\": \"" + SCHEMA + "\"")
                + IntStream.range(0, furtherLines)
                        .mapToObj(number -> line("p" + number, "\"value\": \"v\""))
                        .collect(joining());

        update(file).refused(400, "invalid_value", "Line 1, '" + at("a") + "'");

        assertThat(names()).isEmpty();
    }

    private double expiry(String name) {
        JsonNode found = get(name);
        return found.get("created").asLong() + found.get("timeToLive").asDouble() * 60_000;
    }

    private String line(String name, String fields) {
        return "{\"path\": \"" + at(name) + "\", " + fields + "}\n";
    }

    private Reply update(String file) {
        return api.upload("property.import", file, "application/x-ndjson", "strategy", "update");
    }
}
