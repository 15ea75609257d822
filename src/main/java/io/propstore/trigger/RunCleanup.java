package io.propstore.trigger;

import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.event.Heads;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Forgets old runs, and the versions of listeners that no run needs any more. */
@Singleton
class RunCleanup {
    private final Database database;
    private final Heads heads;
    private final RunRepository runs;
    private final ListenerRepository listeners;
    private final HeldEvents heldEvents;
    private final RunSettings settings;

    RunCleanup(
            Database database,
            Heads heads,
            RunRepository runs,
            ListenerRepository listeners,
            HeldEvents heldEvents,
            RunSettings settings) {
        this.heldEvents = heldEvents;
        this.database = database;
        this.heads = heads;
        this.runs = runs;
        this.listeners = listeners;
        this.settings = settings;
    }

    /** Every run leaves a dead row at the front of the queue, faster than autovacuum comes by. */
    @Scheduled(every = Cleanup.EVERY, concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> cleanAll() {
        return Cleanup.inEach(
                        heads.namespaces(),
                        namespace -> clean(namespace, settings.keepDoneCount(), settings.keepFailedFor()))
                .chain(() -> Cleanup.quietly(database.session(session -> new Sql()
                        .execute("VACUUM (SKIP_LOCKED, TRUNCATE false) run_queue")
                        .replaceWithVoid())));
    }

    Uni<Void> clean(String namespace, long keptCount, Duration keepFailedFor) {
        return database.session(session -> runs.surplus(namespace, keptCount)
                        .chain(surplus ->
                                Unis.repeat(() -> runs.deleteDone(namespace, surplus, settings.keepDoneFor())))
                        .chain(() -> runs.deleteFailed(namespace, keepFailedFor))
                        .chain(() -> listeners.deleteUnused(namespace)))
                .chain(() -> heldEvents.copy(namespace));
    }
}
