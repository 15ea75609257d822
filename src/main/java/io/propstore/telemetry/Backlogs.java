package io.propstore.telemetry;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.database.Row;
import io.propstore.database.Sql;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gauges of the work that waits in the database, which are the same on every replica. They are read on a schedule, so a
 * scrape costs the database nothing. They have no label for the namespace, since anyone may scrape.
 */
@Singleton
class Backlogs {
    /** In the order of the query's columns. */
    private static final List<String> NAMES = List.of(
            "propstore.dispatch.backlog",
            "propstore.log.events",
            "propstore.runs.waiting",
            "propstore.runs.parked",
            "propstore.expiry.delay.seconds");

    private static final String QUERY = """
            SELECT coalesce(sum(events_after(coalesce(d.revision, 0), n.revision, n.gaps)), 0),
                coalesce(sum(events_after(n.pruned, n.revision, n.gaps)), 0),
                (SELECT count(*) FROM run_queue),
                (SELECT count(*) FROM run WHERE failed),
                coalesce((SELECT now_ms() - min(expires) FROM property WHERE expires <= now_ms()) / 1000, 0)
            FROM namespace n LEFT JOIN dispatch d ON d.namespace = n.name WHERE NOT n.deleted
            """;

    private final Database database;
    private volatile @Nullable Row latest;

    Backlogs(Database database, MeterRegistry metrics) {
        this.database = database;
        NAMES.forEach(name -> Gauge.builder(name, () -> value(name)).register(metrics));
    }

    @Scheduled(every = Cleanup.EVERY, concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> measure() {
        return Cleanup.quietly(database.session(session -> new Sql().rows(QUERY, row -> row))
                .onItemOrFailure()
                .invoke((rows, failure) -> latest = failure == null ? rows.get(0) : null)
                .replaceWithVoid());
    }

    private double value(String name) {
        Row row = latest;
        return row == null ? Double.NaN : (double) row.number(NAMES.indexOf(name));
    }
}
