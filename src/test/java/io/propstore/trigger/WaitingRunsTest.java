package io.propstore.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.pipeline.MockService;
import io.propstore.pipeline.MockService.Answer;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs that wait for an outside service: holding, cancelling and retrying them. */
@QuarkusTest
@Tag("long")
class WaitingRunsTest extends WithRuns {
    private static final int SLOTS = 32;
    private static final int BACKLOG = 40;

    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private MockService service;

    @Inject
    Database database;

    @Inject
    HeldEvents heldEvents;

    @Inject
    DispatchRepository cursors;

    @BeforeEach
    void startService() {
        service = MockService.allowed(0);
        service.answer(request -> {
            if (request.target().equals("/slow")) {
                release.join();
            }
            return Answer.json(Map.of("/down", 503, "/wrong", 404).getOrDefault(request.target(), 200), "{}");
        });
    }

    @AfterEach
    void stopService() {
        call("pipeline.run.cancel", "pipeline", at("**"));
        release.complete(null);
        service.close();
    }

    @Test
    void aRunThatWaitsForASlotHasNoLeaseAndCallsOnceWhenItGetsOne() {
        fillBacklog();

        assertThat(runs("p", "status", "running")).hasSize(SLOTS);
        release.complete(null);

        eventually(BACKLOG, () -> runs("p", "status", "done").size());
        assertThat(service.received()).hasSize(BACKLOG);
    }

    @Test
    void disablingHoldsWaitingRunsUntilTheListenerIsEnabled() {
        fillBacklog();
        call("property.schema.put", "path", at("p"), "enabled", false);
        release.complete(null);

        eventually(SLOTS, () -> runs("p", "status", "done").size());
        letAnotherListenerRun();
        assertThat(runs("p", "status", "pending")).hasSize(BACKLOG - SLOTS);
        assertThat(service.received()).hasSize(SLOTS);

        call("property.schema.put", "path", at("p"), "enabled", true);
        eventually(BACKLOG, () -> runs("p", "status", "done").size());
    }

    @Test
    void heldRunsDoNotKeepTheLogFromBeingPruned() {
        save(
                "p",
                "[event.listen: {key: 'property.*', path: '%%/in/*'}, property.schema.put: {path: '%%/out/${body.target.value}'}]");
        result("""
                - property.schema.put: {path: "%%/in/a", value: first}
                - property.schema.put: {path: "%%/in/a", value: second}
                - property.schema.put: {path: "%%/p", enabled: false}
                """);
        awaitRuns("p", "pending", "pending");

        eventually(true, () -> {
            heldEvents.copy("main").await().indefinitely();
            return database.session(_ -> cursors.released("main")).await().indefinitely()
                    >= get("in/a").get("revision").asLong();
        });

        call("property.schema.put", "path", at("p"), "enabled", true);
        awaitRuns("p", "done", "done");
        assertThat(names("out/*")).containsExactly("out/first", "out/second");
        assertThat(get("out/first").get("revision").asLong())
                .isLessThan(get("out/second").get("revision").asLong());
    }

    @Test
    void deletingCancelsWaitingRuns() {
        fillBacklog();
        call("property.delete", "path", at("p"));

        eventually(BACKLOG, () -> runs("p", "status", "cancelled").size());
        release.complete(null);
        letAnotherListenerRun();
        assertThat(service.received()).hasSize(SLOTS);
        assertThat(names("out/*")).isEmpty();
    }

    @Test
    void aDisabledJobIsNotRetriedAndADeletedOneIsCancelled() {
        save("p", "[job: {schedule: '* * * * * *'}, http.post: {url: '%s/down'}]".formatted(service.url()));
        eventually(false, () -> service.received().isEmpty());
        call("property.schema.put", "path", at("p"), "enabled", false);
        eventually(1, this::queuedWithoutLease);

        call("property.delete", "path", at("p"), "trashBin", true);
        awaitRuns("p", "cancelled");
    }

    @Test
    void cancellingByPipelineNeedsTheRightToManageIt() {
        fillBacklog();

        user(allow("**", "read"))
                .call("pipeline.run.cancel", "pipeline", at("p"))
                .refused(403, "forbidden", "manage");
        assertThat(user(allow("in/**", "read"))
                        .call("pipeline.run.cancel", "pipeline", at("p"))
                        .ok()
                        .json())
                .hasToString("{\"cancelled\":0}");
        api.call("pipeline.run.cancel").refused(400, "invalid_parameter", "either");

        assertThat(call("pipeline.run.cancel", "pipeline", at("p"))
                        .get("cancelled")
                        .asInt())
                .isEqualTo(BACKLOG);
        assertThat(call("pipeline.run.cancel", "pipeline", at("p"))
                        .get("cancelled")
                        .asInt())
                .isZero();
        release.complete(null);
        put("in/later", "later");
        eventually(List.of("out/later"), () -> names("out/*"));
    }

    @Test
    void cancellingARunLetsTheNextOneForItsPropertyGoOn() {
        listen("${event.payload.target.value}");
        put("in/a", "down");
        put("in/a", "right");
        eventually(2, () -> runs("p").size());
        JsonNode first = runs("p").get(1).get("id");

        call("pipeline.run.cancel", "id", first);

        awaitRuns("p", "cancelled", "done");
        api.call("pipeline.run.cancel", "id", first).refused(400, "invalid_parameter", "is cancelled");
        api.call("pipeline.run.retry", "id", first).refused(400, "invalid_parameter", "Only a failed run");
    }

    @Test
    void aRunThatHasCommittedNothingIsRetriedOnThePresentText() {
        listen("wrong");
        put("in/a", "a");
        JsonNode failed = awaitRuns("p", "failed");

        listen("right");
        call("pipeline.run.retry", "id", failed.get("id"));

        awaitRuns("p", "done");
        assertThat(names("out/*")).containsExactly("out/a");
    }

    @Test
    void aRunThatHasCommittedGoesOnFromThereUnlessItIsRestarted() {
        String text = """
                - event.listen: {key: property.created, path: "%%/in"}
                - event.send: {key: begun, about: "%%/begun"}
                - property.get: {path: "%%/PLACE", onError: {action: RETRY, times: 1, wait: 10ms}}
                """;
        save("p", text.replace("PLACE", "missing"));
        put("in", "a");
        JsonNode id = awaitRuns("p", "failed").get("id");
        save("p", text.replace("PLACE", "in"));

        call("pipeline.run.retry", "id", id);
        awaitRuns("p", "failed");
        assertThat(call("event.list", "pattern", at("begun"))).hasSize(1);

        call("pipeline.run.retry", "id", id, "restart", true);
        awaitRuns("p", "done");
        assertThat(call("event.list", "pattern", at("begun"))).hasSize(2);
    }

    @Test
    void aListenerCancelsItsOwnBacklogAndTheRunsThatWouldShareItsCommit() {
        save("p", """
                - event.listen: {key: property.created, path: "%%/in/*"}
                - property.schema.put: {path: "%%/out/${body.target.value}"}
                - pipeline.run.cancel: {pipeline: "%%/p"}
                """);
        result("""
                - property.schema.put: {path: "%%/in/a", value: a}
                - property.schema.put: {path: "%%/in/b", value: b}
                """);

        awaitRuns("p", "done", "cancelled");
        assertThat(names("out/*")).containsExactly("out/a");
    }

    @Test
    void aRunThatCancelsItselfMakesNoCall() {
        save("p", """
                - event.listen: {key: property.created, path: "%%/in"}
                - pipeline.run.cancel: {pipeline: "%%/p"}
                - http.post: {url: "URL"}
                """.replace("URL", service.url()));
        put("in", "a");

        awaitRuns("p", "cancelled");
        letAnotherListenerRun();
        assertThat(service.received()).isEmpty();
    }

    @Test
    void aRunThatWasRetriedWhileItsListenerWasOffIsStillCancelledByADeletion() {
        listen("wrong");
        put("in/a", "a");
        JsonNode id = awaitRuns("p", "failed").get("id");
        listen("down");
        call("property.schema.put", "path", at("p"), "enabled", false);
        call("pipeline.run.retry", "id", id);
        eventually(true, () -> service.received().size() > 1);

        call("property.delete", "path", at("p"));

        awaitRuns("p", "cancelled");
    }

    private void listen(String target) {
        save("p", """
                - event.listen: {key: "property.*", path: "%%/in/*"}
                - http.post: {url: "URL"}
                - property.schema.put: {path: "%%/out/${event.payload.target.value}"}
                """.replace("URL", service.url() + "/" + target));
    }

    private void fillBacklog() {
        listen("slow");
        api.upload(
                        "property.import",
                        IntStream.range(0, BACKLOG)
                                .mapToObj(index -> Map.of("path", at("in/" + index), "value", "v" + index))
                                .toList(),
                        JSON)
                .ok();
        eventually(
                List.of(SLOTS, BACKLOG - SLOTS),
                () -> List.of(service.received().size(), queuedWithoutLease()));
    }

    /** By its end, the runner has had the chance to do whatever was due before. */
    private void letAnotherListenerRun() {
        save("marker", "[event.listen: {key: property.created, path: '%%/mark'}]");
        put("mark", "v");
        awaitRuns("marker", "done");
    }

    private int queuedWithoutLease() {
        return database.session(_ -> new Sql(at("p")).rows("""
                        SELECT id FROM run_queue
                        WHERE queued AND due IS NULL AND listener_uuid IN (SELECT uuid FROM listener WHERE path = $1)
                        """, row -> row.number(0)))
                .await()
                .indefinitely()
                .size();
    }
}
