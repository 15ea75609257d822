package io.propstore.property;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.event.Trace;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TransactionTest extends ApiTest {
    @Inject
    SharedStore store;

    @Test
    void workThatFailsAfterTouchingTheDatabaseIsTakenBackAlone() {
        inTransaction(actor -> write(actor, "before")
                .chain(() ->
                        ignoringFailure(actor, () -> write(actor, "dropped").chain(() -> query(actor, "SELECT 1 / 0"))))
                .chain(() -> ignoringFailure(
                        actor,
                        () -> write(actor, "dropped too")
                                .chain(() -> query(actor, "SELECT 1"))
                                .chain(TransactionTest::refuse)))
                .chain(() -> write(actor, "after")));
        assertThat(names()).containsExactly("after", "before");
        assertThat(events())
                .extracting(event -> event.get("revision").asLong()
                        - get("before").get("revision").asLong())
                .containsExactly(0L, 1L);
    }

    @Test
    void ofNestedWorkExactlyThePartsRemainThatFailedAtNoLevel() {
        Random random = new Random(3);
        List<String> kept = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            inTransaction(nested("r" + round, 3, random, kept));
        }
        assertThat(kept).hasSizeGreaterThan(40);
        assertThat(names()).containsExactlyInAnyOrderElementsOf(kept);
    }

    @Test
    void workThatFailsInMemoryLeavesWhatWasThere() {
        put("a", "old");
        inTransaction(actor -> ignoringFailure(actor, () -> write(actor, "a").chain(TransactionTest::refuse))
                .chain(() -> actor.get(path("a")))
                .invoke(found -> assertThat(found.value()).isEqualTo("old")));
        assertThat(events()).hasSize(1);
    }

    @Test
    void aWriteThatTheDatabaseRefusesDoesNotFailItsBatch() {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Actor actor = actor(store);
        actor.transact("main", edits -> Uni.createFrom().completionStage(gate)).subscribeAsCompletionStage();
        CompletableFuture<?> first = write(actor, "first").subscribeAsCompletionStage();
        CompletableFuture<?> poison = write(new Actor(actor.caller(), new Trace("\0", null), store), "poison")
                .subscribeAsCompletionStage();
        CompletableFuture<?> last = write(actor, "last").subscribeAsCompletionStage();
        gate.complete(null);
        CompletableFuture.allOf(first, last).join();
        assertThatThrownBy(poison::join).hasMessageContaining("0x00");
        assertThat(names()).containsExactly("first", "last");
    }

    @Inject
    Database database;

    @Test
    void aWriterThatWasOvertakenDecidesAgain() {
        put("a", "1");
        AtomicInteger attempts = new AtomicInteger();
        Uni<?> otherReplica = database.session(session -> new Sql(at("a")).execute("""
                WITH head AS (UPDATE namespace SET revision = revision + 1 WHERE name = 'main' RETURNING revision),
                copied AS (
                    INSERT INTO event SELECT namespace, head.revision, gen_random_uuid(), timestamp, size, log_bytes, previous, uuid,
                        pipeline, key, path, vacated, reason, username, trace_id, chain, digests, payload
                    FROM event, head WHERE path = $1)
                UPDATE property SET value = '2' WHERE path = $1
                """));
        Actor actor = actor(store);
        await().until(() -> {
            attempts.set(0);
            write(actor, "warm").await().indefinitely();
            actor.change(
                            path("a"),
                            edits -> edits.existing(path("a"), null)
                                    .call(() -> attempts.incrementAndGet() == 1 && isLockFree(edits)
                                            ? otherReplica
                                            : Unis.done())
                                    .chain(origin ->
                                            edits.save(edits.draft(origin).value(origin.value() + "+"), null)))
                    .await()
                    .indefinitely();
            return attempts.get() == 2;
        });
        assertThat(value("a")).isEqualTo("2+");
    }

    private static boolean isLockFree(Edits edits) {
        try {
            edits.transaction().read("main", Unis::done);
            return false;
        } catch (IllegalStateException e) {
            return true;
        }
    }

    private void inTransaction(Function<Actor, Uni<?>> body) {
        store.write(new Work<>(
                        "main",
                        List.of(),
                        true,
                        transaction -> body.apply(actor(transaction)).replaceWithVoid()))
                .await()
                .indefinitely();
    }

    /** Random writes, queries and inner work, some of which fails. It notes the writes that should remain. */
    private Function<Actor, Uni<?>> nested(String name, int depth, Random random, List<String> kept) {
        List<Function<Actor, Uni<?>>> steps = new ArrayList<>();
        for (int index = 0; index < 4; index++) {
            String part = name + "-" + index;
            int dice = random.nextInt(depth == 0 ? 3 : 7);
            if (dice == 0) {
                kept.add(part);
                steps.add(actor -> write(actor, part));
            } else if (dice == 1) {
                steps.add(actor -> query(actor, "SELECT 1"));
            } else if (dice == 2) {
                steps.add(actor -> ((Transaction) actor.store()).beside(() -> new Sql().execute("SELECT 1")));
            } else {
                Function<Actor, Uni<?>> inner = nested(part, depth - 1, random, dice < 5 ? kept : new ArrayList<>());
                steps.add(actor -> ignoringFailure(
                        actor,
                        () -> inner.apply(actor)
                                .chain(() ->
                                        dice < 5 ? Unis.done() : dice == 5 ? refuse() : query(actor, "SELECT 1 / 0"))));
            }
        }
        return actor -> Unis.each(steps, step -> step.apply(actor));
    }

    private static Uni<?> ignoringFailure(Actor actor, Supplier<Uni<?>> body) {
        return ((Transaction) actor.store())
                .atomically(() -> body.get().replaceWithVoid())
                .onFailure()
                .recoverWithNull();
    }

    private static Uni<?> query(Actor actor, String sql) {
        return actor.store().read("main", () -> new Sql().execute(sql));
    }

    private static Uni<Void> refuse() {
        throw ErrorCode.PIPELINE_FAILED.problem("no");
    }

    private Uni<Property> write(Actor actor, String name) {
        return actor.change(
                path(name),
                edits -> edits.draft(path(name), null).chain(draft -> edits.save(draft.value("new"), null)));
    }

    private PropertyPath path(String name) {
        return PropertyPath.parse(at(name), "main");
    }

    private static Actor actor(Store store) {
        return new Actor(Caller.administrator("admin", "main"), Trace.start(), store);
    }
}
