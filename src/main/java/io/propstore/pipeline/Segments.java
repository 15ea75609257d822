package io.propstore.pipeline;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.propstore.property.SharedStore;
import io.propstore.property.Transaction;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Gives a request's segment a thread, and the cheapest kind of transaction that does for it. */
@Singleton
class Segments {
    private static final long HELD_BYTES = 16 << 10;

    private final SharedStore store;
    private final Workers workers;

    Segments(SharedStore store, Workers workers) {
        this.store = store;
        this.workers = workers;
    }

    /** Answers once the segment, and the ledger's note of it, have committed. */
    Uni<Progress> advance(Execution execution, Actor actor, Ledger ledger) {
        return advance(execution, actor, ledger, execution.forecast().access());
    }

    private Uni<Progress> advance(Execution execution, Actor actor, Ledger ledger, Access access) {
        Uni<Progress> attempt = switch (access) {
            case ONE_READ, READS ->
                actor.withPresentRights(caller -> read(execution, actor.as(caller), access == Access.ONE_READ))
                        .call(progress -> ledger.note(progress, store));
            case WRITES, QUERIES -> write(execution, actor, ledger, access == Access.QUERIES || ledger.keepsNotes());
        };
        return attempt.onFailure(Access.Needed.class)
                .recoverWithUni(needed -> advance(execution, actor, ledger, needed.access()));
    }

    private Uni<Progress> read(Execution execution, Actor actor, boolean oneRead) {
        String namespace = actor.caller().namespace();
        Uni<Map<PropertyPath, Optional<Property>>> ahead = oneRead
                ? workers.forRequests(namespace, () -> execution.likelyPaths(actor))
                        .chain(paths -> readAhead(paths, actor.caller()))
                : Unis.of(Map.of());
        return ahead.chain(found -> workers.forRequests(namespace, () -> {
            try (ReadingStore reading = new ReadingStore(store, namespace, oneRead, found)) {
                return Progress.of(execution.advance(actor.caller(), actor.trace(), reading));
            }
        }));
    }

    /** Spares a thread the wait for a segment's one read. A large property is not held while the segment waits for a thread. */
    private Uni<Map<PropertyPath, Optional<Property>>> readAhead(List<PropertyPath> paths, Caller caller) {
        if (paths.size() != 1
                || !paths.get(0).namespace().equals(caller.namespace())
                || !caller.may(Right.READ, paths.get(0))) {
            return Unis.of(Map.of());
        }
        return store.find(paths.get(0))
                .map(found ->
                        found.map(Property::size).orElse(0L) > HELD_BYTES ? Map.of() : Map.of(paths.get(0), found));
    }

    private Uni<Progress> write(Execution execution, Actor actor, Ledger ledger, boolean locked) {
        Function<Transaction, Uni<Progress>> body =
                transaction -> actor.withPresentRights(caller -> workers.forCommits(() -> Progress.of(
                                execution.advance(caller, actor.trace(), new WritingStore(transaction, locked)))))
                        .call(progress -> ledger.note(progress, transaction));
        String namespace = actor.caller().namespace();
        return workers.forRequests(namespace, () -> execution.likelyPaths(actor))
                .chain(paths -> store.writeForRuns(new Work<>(namespace, paths, locked, body)));
    }
}
