package io.propstore.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ListenerTest extends WithRuns {
    private static final String COPYING = """
            pipeline:
              - event.listen: {key: property.created, path: "%%/in/*"}
              - property.schema.put: {path: "%%/out/VERSION-${body.target.value}", existStrategy: error}
            """;

    @Test
    void eachVersionSeesExactlyTheEventsOfItsTime() {
        put("in/0", "0");
        save("p", COPYING.replace("VERSION", "one"));
        put("in/1", "1");
        save("p", COPYING.replace("VERSION", "two"));
        put("in/2", "2");
        call("property.schema.put", "path", at("p"), "enabled", false);
        put("in/3", "3");
        call("property.schema.put", "path", at("p"), "enabled", true);
        call("property.move", "path", at("p"), "to", at("q"));
        put("in/4", "4");
        awaitRuns("q", "done", "done", "done");
        call("property.copy", "path", at("q"), "to", at("backup"));
        call("property.delete", "path", at("q"), "trashBin", true);
        put("in/5", "5");
        call("property.restore", "path", at("q"));
        put("in/6", "6");
        awaitRuns("q", "done", "done", "done", "done");
        assertThat(names("out/*")).containsExactly("out/one-1", "out/two-2", "out/two-4", "out/two-6");
        assertThat(runs("backup")).isEmpty();
    }

    @Test
    void aListenerThatIsSavedAndRemovedInOneTransactionSeesWhatLayBetween() {
        put("text", COPYING.replace("VERSION", "brief").replace("%%", dir));
        result("""
                pipeline:
                  - property.schema.put: {path: "%%/p", type: "application/yaml; type=pipeline", value: "${@property.value('%%/text')}"}
                  - property.schema.put: {path: "%%/in/1", value: 1}
                  - property.delete: {path: "%%/p"}
                  - property.schema.put: {path: "%%/in/2", value: 2}
                """);
        awaitRuns("p", "done");
        assertThat(names("out/*")).containsExactly("out/brief-1");
    }

    @Test
    void aRunKeepsItsEventsTraceAndTellsWhatItDid() {
        save("p", """
                pipeline:
                  - event.listen: {key: "order.*", filter: "${event.payload.sum > 10}"}
                  - log: {message: "Sum ${body.payload.sum}", if: "${event.payload.shop == '%%'}"}
                  - property.schema.put: {path: "%%/paid"}
                """);
        call("event.send", "key", "order.paid", "payload", Map.of("sum", 5, "shop", dir));
        String trace = "4bf92f3577b34da6a3ce929d0e0e4736";
        api.request(
                        "POST",
                        "/api/v3/command/event.send?key=order.paid.late&payload=%7B%22sum%22:11,%22shop%22:%22" + dir
                                + "%22%7D",
                        null,
                        "traceparent",
                        "00-" + trace + "-00f067aa0ba902b7-01")
                .ok();
        JsonNode run = call("pipeline.run.get", "id", awaitRuns("p", "done").get("id"));
        call("property.delete", "path", at("p"));
        assertThat(run.get("log").findValuesAsText("message")).containsExactly("Sum 11");
        assertThat(run.get("steps").findValuesAsText("command"))
                .containsExactly("event.listen", "log", "property.schema.put");
        assertThat(run.get("attempts").asInt()).isEqualTo(1);
        assertThat(call("property.history", "path", at("paid"))
                        .get(0)
                        .get("traceId")
                        .asText())
                .isEqualTo(trace);
    }

    @Test
    void aRunThatKeepsFailingIsParkedAndLetsLaterOnesGoOn() {
        save("p", """
                pipeline:
                  - event.listen: {key: "property.*", path: "%%/in"}
                  - property.schema.put: {path: "%%/out/${body.target.value}"}
                  - assert: {true: "${body.target.value != 'bad'}", message: no good}
                  - finally:
                  - event.send: {key: tidied, about: "%%/tidied"}
                """);
        put("in", "bad");
        put("in", "good");
        awaitRuns("p", "failed", "done");
        JsonNode failed = runs("p", "status", "failed").get(0);
        assertThat(failed.get("attempts").asInt()).isEqualTo(4);
        assertThat(failed.get("error").asText()).contains("no good", "line 4");
        assertThat(names("out/*")).containsExactly("out/good");
        assertThat(call("event.list", "pattern", at("tidied"))).hasSize(2);

        save("p", COPYING.replace("VERSION", "mended"));
        call("pipeline.run.retry", "id", failed.get("id"));
        awaitRuns("p", "done", "done");
        assertThat(names("out/*")).containsExactly("out/good", "out/mended-bad");
        api.call("pipeline.run.retry", "id", failed.get("id")).refused(400, "invalid_parameter", "Only a failed run");
    }

    @Test
    void aFilterThatThrowsIsAFailedRun() {
        save("p", "pipeline: [{event.listen: {key: property.created, path: '%%/in', filter: '${1 / 0 > 0}'}}]");
        put("in", "v");
        assertThat(awaitRuns("p", "failed").get("error").asText()).contains("zero");
    }

    @Test
    void aLongLaneBehindARetryDrainsInOrderEvenWhenItsPropertyIsRecreated() {
        put("last", 0);
        save("p", """
                pipeline:
                  - event.listen: {key: property.created, path: "%%/in"}
                  - property.get: {path: "%%/gate"}
                  - assert: {expect: "${@property.value('%%/last') + 1}", actual: "${@json.load(event.payload.target.value)}"}
                  - property.put: {path: "%%/last", value: "${event.payload.target.value}"}
                """);
        put("numbers", IntStream.rangeClosed(1, 300).boxed().toList());
        result("""
                pipeline:
                  - foreach: {in: "${@property.value('%%/numbers')}", as: number}
                  - property.schema.put: {path: "%%/in", value: "${vars.number}"}
                  - property.delete: {path: "%%/in"}
                  - foreach.end:
                """);
        save("opener", """
                pipeline:
                  - event.listen: {key: property.created, path: "%%/open"}
                  - property.schema.put: {path: "%%/gate"}
                """);
        put("open", "v");
        eventually("300", () -> value("last"));
        assertThat(runs("p", "status", "failed")).isEmpty();
    }

    @Test
    void aListenerThatFeedsItselfEndsInAFailedRunThatNamesTheChain() {
        put("n", 0);
        save("loop", """
                pipeline:
                  - event.listen: {key: property.updated, path: "%%/n"}
                  - property.put: {path: "%%/n", value: "${@property.value('%%/n') + 1}"}
                """);
        put("n", 0);
        eventually(1, () -> runs("loop", "status", "failed").size());
        assertThat(runs("loop").get(0).get("error").asText())
                .contains("deeper than 16", at("loop") + " -> " + at("loop"));
        assertThat(value("n")).isEqualTo("16");
    }

    @Test
    void aCycleThatBranchesIsStoppedByItsCountButWideFanOutIsNot() {
        put("numbers", IntStream.range(0, 150).boxed().toList());
        save("branching", """
                pipeline:
                  - event.listen: {key: "%%.ping"}
                  - event.send: {key: "%%.ping"}
                  - event.send: {key: "%%.ping"}
                """);
        save("spreading", """
                pipeline:
                  - event.listen: {key: "%%.ping", filter: "${event.payload == 'first'}"}
                  - foreach: {in: "${@property.value('%%/numbers')}", as: number}
                  - property.schema.put: {path: "%%/wide/${vars.number}"}
                  - foreach.end:
                """);
        save("leaf", "pipeline: [{event.listen: {key: property.created, path: '%%/wide/*'}}]");
        call("event.send", "key", dir + ".ping", "payload", "\"first\"");
        eventually(
                List.of(101, 102, 150),
                () -> List.of(
                        runs("branching", "status", "done").size(),
                        runs("branching", "status", "failed").size(),
                        runs("leaf", "status", "done").size()));
        assertThat(runs("branching").get(0).get("error").asText()).contains("100 runs");
    }

    @Inject
    RunCleanup cleanup;

    @Inject
    Database database;

    @Test
    void oldRunsAreForgottenAndWithThemOldVersions() {
        save(
                "p",
                "pipeline: [{event.listen: {key: property.created, path: '%%/in/*'}}, {assert: {true: '${body.target.value == \"good\"}'}}]");
        put("in/1", "bad");
        put("in/2", "good");
        save("p", "pipeline: [{event.listen: {key: property.created, path: '%%/in/*'}}]");
        put("in/3", "good");
        awaitRuns("p", "failed", "done", "done");
        cleanup.clean("main", 1, Duration.ofDays(1)).await().indefinitely();
        assertThat(runs("p").findValuesAsText("status")).containsExactly("done", "failed");
        assertThat(versions()).isEqualTo(2);
        cleanup.clean("main", 1, Duration.ofMillis(-1)).await().indefinitely();
        assertThat(runs("p").findValuesAsText("status")).containsExactly("done");
        assertThat(versions()).isEqualTo(1);
    }

    private int versions() {
        return database.session(session ->
                        new Sql(at("p")).rows("SELECT revision FROM listener WHERE path = $1", row -> row.number(0)))
                .await()
                .indefinitely()
                .size();
    }
}
