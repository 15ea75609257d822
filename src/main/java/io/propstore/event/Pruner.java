package io.propstore.event;

import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.quarkus.arc.All;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Prunes events that are too old or too many, and that no {@link LogHolder} needs. */
@Singleton
public class Pruner {
    private static final int DELETED_AT_ONCE = 20_000;

    private final Database database;
    private final Heads heads;
    private final EventSettings settings;
    private final List<LogHolder> holders;

    Pruner(Database database, Heads heads, EventSettings settings, @All List<LogHolder> holders) {
        this.database = database;
        this.heads = heads;
        this.settings = settings;
        this.holders = holders;
    }

    @Scheduled(every = Cleanup.EVERY, concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> pruneAll() {
        return Cleanup.inEach(
                heads.namespaces(),
                namespace ->
                        prune(namespace, settings.keepFor(), settings.keepSize().asLongValue()));
    }

    /** Moves the horizon before it deletes, so that a reader who checks it after reading misses nothing in silence. */
    public Uni<Void> prune(String namespace, Duration keepFor, long keepBytes) {
        return database.session(session ->
                        released(namespace).chain(bound -> moveHorizon(namespace, bound, keepFor, keepBytes)))
                .chain(horizon -> horizon == 0
                        ? Unis.done()
                        : dropSegments(namespace, horizon).chain(() -> deleteRest(namespace, horizon)));
    }

    private Uni<Long> released(String namespace) {
        AtomicLong bound = new AtomicLong(Long.MAX_VALUE);
        return Unis.each(
                        holders,
                        holder -> holder.released(namespace).invoke(done -> bound.accumulateAndGet(done, Math::min)))
                .replaceWith(bound::get);
    }

    /** The search passes over no more events than it prunes. A head that a writer holds is left for the next round. */
    private static Uni<Long> moveHorizon(String namespace, long bound, Duration keepFor, long keepBytes) {
        return new Sql(namespace, bound, keepFor.toMillis(), keepBytes)
                .first("""
                        WITH wanted AS (
                            SELECT coalesce(
                                (SELECT revision - 1 FROM event
                                 WHERE namespace = $1 AND revision > n.pruned AND (revision > $2
                                     OR (timestamp > now_ms() - $3 AND log_bytes >= n.log_bytes - $4))
                                 ORDER BY revision LIMIT 1),
                                n.revision) AS horizon
                            FROM namespace n WHERE name = $1),
                        moved AS (
                            UPDATE namespace SET pruned = greatest(pruned, horizon) FROM wanted
                            WHERE name = $1 AND pruned < horizon RETURNING pruned)
                        SELECT coalesce((SELECT pruned FROM moved), pruned) FROM namespace WHERE name = $1
                        """, row -> row.number(0))
                .map(horizon -> horizon.orElse(0L));
    }

    /** Dropping locks the whole log for a moment, so it gives up at once rather than make writers queue behind it. */
    private Uni<Void> dropSegments(String namespace, long horizon) {
        return database.transaction(session -> new Sql()
                .execute("SET LOCAL lock_timeout = 100")
                .chain(() -> new Sql(namespace, horizon).rows("""
                        DELETE FROM log_segment WHERE namespace = $1 AND last_revision <= $2
                        RETURNING format('DROP TABLE %I', table_name)
                        """, row -> row.text(0)))
                .chain(drops -> Unis.each(drops, drop -> new Sql().execute(drop))));
    }

    /** Deletes one slice of the segment that the horizon lies in. Under load, that segment is soon dropped instead. */
    private Uni<Void> deleteRest(String namespace, long horizon) {
        return database.session(session -> new Sql(namespace, horizon, DELETED_AT_ONCE)
                .execute("""
                        DELETE FROM event WHERE namespace = $1
                            AND revision <= least($2, (SELECT min(revision) FROM event WHERE namespace = $1) + $3)
                        """)
                .chain(() -> new Sql(namespace, horizon).execute("""
                        DELETE FROM logged_value WHERE namespace = $1 AND digest = ANY(ARRAY(
                            SELECT digest FROM logged_value WHERE namespace = $1 AND last_used <= $2 FOR UPDATE SKIP LOCKED))
                        """))
                .replaceWithVoid());
    }
}
