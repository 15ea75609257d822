package io.propstore.property;

import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.event.Trace;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Deletes what has expired, with an event for each. Replicas take turns at the head, so none is deleted twice. */
@Singleton
class Expiry {

    private static final int AT_ONCE = 1000;

    private final Database database;
    private final SharedStore store;
    private final PropertyRepository properties;
    private final int batchSize;

    Expiry(Database database, SharedStore store, PropertyRepository properties, StoreLimits limits) {
        this.batchSize = Math.min(AT_ONCE, limits.transaction());
        this.database = database;
        this.store = store;
        this.properties = properties;
    }

    @Scheduled(every = Cleanup.EVERY, concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> deleteExpired() {
        return Cleanup.quietly(database.session(session -> properties.namespacesWithExpired())
                .chain(namespaces ->
                        Cleanup.inEach(namespaces, namespace -> Unis.repeat(() -> deleteSome(namespace)))));
    }

    private Uni<Boolean> deleteSome(String namespace) {
        Actor actor = new Actor(Caller.administrator(Caller.SYSTEM, namespace), Trace.start(), store);
        return actor.transact(
                namespace,
                edits -> edits.transaction()
                        .read(namespace, () -> properties.expired(namespace, batchSize))
                        .invoke(page -> page.properties().forEach(edits::expire))
                        .map(PropertyRepository.Page::cut));
    }
}
