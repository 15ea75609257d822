package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.access.AccessTest;
import io.propstore.access.Caller;
import io.propstore.event.Trace;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A busy namespace is held still until the end of the test, and its neighbour must get through meanwhile. */
@QuarkusTest
class NeighboursTest extends AccessTest {
    private final CompletableFuture<Void> release = new CompletableFuture<>();

    @Inject
    SharedStore store;

    @Inject
    Requests requests;

    @Inject
    Workers workers;

    @Inject
    PipelineLimits limits;

    private String busy;
    private Actor actor;

    @BeforeEach
    void makeBusyNamespace() {
        busy = newNamespace();
        actor = new Actor(Caller.administrator(Caller.ADMIN, busy), Trace.start(), store);
    }

    @AfterEach
    void letGo() {
        release.complete(null);
    }

    @Test
    void aLongTransactionHoldsUpOnlyItsOwnNamespace() {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        actor.transact(busy, edits -> {
                    begun.complete(null);
                    return Uni.createFrom().completionStage(release);
                })
                .subscribeAsCompletionStage();
        begun.join();
        List<CompletableFuture<String>> waiting = start(50, "[property.schema.put: {path: a}]");

        writeInEveryWay();

        assertThat(waiting).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void aFloodOfRequestedRunsLeavesThreadsAndPlacesToOthers() {
        for (int thread = 0; thread < limits.runThreads(); thread++) {
            workers.forRequests(busy, () -> release.thenApply(none -> true).join())
                    .subscribeAsCompletionStage();
        }
        List<CompletableFuture<String>> flood = start(limits.runRequests(), "pipeline: []");

        writeInEveryWay();

        assertThat(flood).filteredOn(CompletableFuture::isDone).hasSize(limits.runRequests() / 4);
        assertThat(api.request("POST", "/api/v3/pipeline", "pipeline: []", "X-Namespace", busy)
                        .refused(429, "overloaded")
                        .header("Retry-After"))
                .isNotNull();
        release.complete(null);
        flood.get(0).join();
    }

    @Test
    void aFloodOfTriggeredRunsDoesNotComeBeforeAnothersRun() {
        Member tenant = userIn(busy, wholeNamespace("read", "manage"));
        tenant.api().request("PUT", "/api/v3/pipeline:p", """
                        - event.listen: {key: property.created, path: "in/*"}
                        - property.get: {path: go, onError: {action: RETRY, times: 1000, wait: 1s}}
                        """).ok();
        List<Map<String, String>> entries = Stream.generate(() -> Map.of("path", "in/" + newName()))
                .limit(300)
                .toList();
        tenant.api().upload("property.import", entries, JSON).ok();
        eventually(300, () -> tenant.call("pipeline.run.list").json().size());

        writeInEveryWay();

        assertThat(tenant.call("pipeline.run.list", "status", "done").json()).isEmpty();
        tenant.call("property.schema.put", "path", "go").ok();
    }

    private void writeInEveryWay() {
        save("p", "[event.listen: {key: property.created, path: '%%/plain'}, property.schema.put: {path: '%%/heard'}]");
        put("plain", "1");
        result("[property.schema.put: {path: '%%/requested'}]");
        api.upload("property.import", List.of(Map.of("path", at("imported"))), JSON)
                .ok();
        eventually(List.of("heard", "imported", "p", "plain", "requested"), this::names);
    }

    private List<CompletableFuture<String>> start(int count, String pipeline) {
        Requests.Client client = new Requests.Client(actor, Optional.empty());
        return Stream.generate(
                        () -> requests.runText(Buffer.buffer(pipeline), client).subscribeAsCompletionStage())
                .limit(count)
                .toList();
    }
}
