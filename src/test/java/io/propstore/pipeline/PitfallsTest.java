package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.json.Json;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would silently do something other than it says is refused, but a pipeline that is already stored goes on. */
@QuarkusTest
class PitfallsTest extends ApiTest {
    private static final String LISTENER = """
            headers: {onCommandError: IGNORE}
            pipeline:
              - event.listen: {key: property.created, path: "%%/in"}
              - property.schema.put: {path: "%%/out", value: heard}
            """;

    @Test
    void aStoredPipelineKeepsRunningUntilItsTextIsChanged() {
        String text = LISTENER.replace("%%", dir);
        importExported("l", text);
        call("property.move", "path", at("l"), "to", at("moved"));
        save("moved", text);
        put("in", "x");
        eventually("heard", () -> value("out"));
        api.call("property.put", "path", at("moved"), "value", text + "  - exit")
                .refused(400, "invalid_pipeline", "Write 'onError'");
    }

    @Test
    void aStoredJobThatNamesBothDaysStillFiresWhenBothMatch() {
        importExported(
                "job", "[job: '* * * 1-31 * 0-6', property.schema.put: {path: '" + at("out") + "', value: fired}]");
        eventually("fired", () -> value("out"));
        call("property.schema.put", "path", at("job"), "enabled", false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "property.schema.put: {path: '%%/${body.idd}', value: new}",
                "property.delete: {pattern: '%%/${body.idd}/**'}",
                "property.query: {from: '%%/${body.idd}/*'}",
                "http.get: {url: 'http://127.0.0.1/orders/${body.idd}'}"
            })
    void aMissingFieldIsNotInsertedIntoAnAddress(String step) {
        attempt("{body: {id: 1}, pipeline: [" + step + "]}").refused(422, "pipeline_failed", "'body.idd' gave null");
        assertThat(names()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "property.put: {path: '%%/a', value: new, ifRevision: '${body.revison}'}",
                "property.search: {pathFilter: '${body.folder}'}"
            })
    void aMissingFieldDoesNotLiftACondition(String step) {
        put("a", "old");
        attempt("[property.get: '%%/a', " + step + "]").refused(400, "invalid_parameter", "would lift that condition");
        assertThat(value("a")).isEqualTo("old");
    }

    @Test
    void aStoredTextCanBeCopiedAndPutBackOverAMendedOne() {
        String text = "{headers: {timeout: 30}, pipeline: [set: 1]}";
        importExported("p", text);
        long revision = get("p").get("revision").asLong();
        call("property.copy", "path", at("p"), "to", at("copy"));
        save("p", "[set: 2]");
        save("copy", "[set: 2]");

        call("property.rollback", "path", at("p"), "revision", revision);
        api.upload("property.import", List.of(Map.of("path", at("copy"), "value", text)), JSON, "strategy", "update")
                .ok();

        assertThat(List.of(value("p"), value("copy"))).containsOnly(text);
    }

    /** Imports a line as an export has it. */
    private void importExported(String name, String text) {
        long created = System.currentTimeMillis() - 60_000;
        String line = Json.write(Map.of("path", at(name), "type", PIPELINE, "value", text, "created", created));
        api.upload("property.import", line, "application/x-ndjson", "activate", true)
                .ok();
    }
}
