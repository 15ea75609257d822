package io.propstore.trigger;

import io.propstore.access.Caller;
import io.propstore.database.Sql;
import io.propstore.path.PathPattern;
import io.propstore.path.Selection;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The history of runs. */
@ApplicationScoped
class RunRepository implements PanacheRepositoryBase<RunRow, Long> {
    private static final int DELETED_AT_ONCE = 20_000;

    /** Where a run stands. */
    enum Status {
        PENDING("(queued OR NOT running)", "FALSE"),
        RUNNING("running AND NOT queued", "FALSE"),
        DONE("FALSE", "NOT failed AND NOT cancelled"),
        FAILED("FALSE", "failed"),
        CANCELLED("FALSE", "cancelled");

        private final String inQueue;
        private final String ended;

        Status(String inQueue, String ended) {
            this.inQueue = inQueue;
            this.ended = ended;
        }
    }

    /**
     * What it takes to queue a failed run again.
     *
     * @param canRestart false for a run that has lost its event, and can only go on from its checkpoint
     */
    record Parked(
            long listener,
            UUID listenerUuid,
            boolean hasCheckpoint,
            boolean hasCommitted,
            boolean denied,
            boolean canRestart) {}

    /**
     * The runs that a caller asks for and may see: those of a pipeline, and on an event, that the caller may read.
     *
     * @param pipelines matches the path that the pipeline had at the time of the run, or the one that it has now
     * @param journals whether to load the journals of runs that have no error too
     */
    record Filter(
            Caller caller, PathPattern pipelines, @Nullable Status status, boolean journals) {}

    /** Runs with ids in a range, newest first. */
    Uni<List<RunRow>> between(Filter filter, long lowest, long highest, int limit) {
        Status status = filter.status();
        return select(
                filter,
                status == null ? "TRUE" : status.inQueue,
                status == null ? "TRUE" : status.ended,
                lowest,
                highest,
                limit);
    }

    /** Runs that have not ended, with ids up to a bound, newest first. */
    Uni<List<RunRow>> unfinished(Caller caller, PathPattern pipelines, long highest, int limit) {
        return select(new Filter(caller, pipelines, null, false), "TRUE", "FALSE", 0, highest, limit);
    }

    Uni<Optional<Parked>> parked(String namespace, long id) {
        return new Sql(namespace, id)
                .first(
                        """
                        SELECT listener, listener_uuid, checkpoint IS NOT NULL, committed, denied, event_id IS NULL OR event IS NOT NULL
                        FROM run WHERE namespace = $1 AND id = $2 AND failed
                        """,
                        row -> new Parked(
                                row.number(0),
                                row.get(1, UUID.class),
                                row.get(2, Boolean.class),
                                row.get(3, Boolean.class),
                                row.get(4, Boolean.class),
                                row.get(5, Boolean.class)));
    }

    /**
     * Moves a failed run back to the queue, in no lane and as the start of a new chain. The caller holds the head.
     *
     * @param resume whether it keeps its checkpoint
     * @param forced whether it goes on although its listener is disabled or deleted
     */
    Uni<Integer> requeue(String namespace, long id, long listener, boolean resume, boolean forced) {
        return new Sql(namespace, id, listener, resume, forced).execute("""
                WITH parked AS (DELETE FROM run WHERE namespace = $1 AND id = $2 RETURNING *)
                INSERT INTO run_queue (namespace, id, listener, listener_uuid, event_id, event_key, event_path, trace_id, held, due,
                    turn, attempts, worked, started, retried, error, journal, checkpoint, committed, event, forced)
                SELECT namespace, id, $3, listener_uuid, event_id, event_key, event_path, trace_id, true, now_ms(),
                    now_ms(), attempts, coalesce(worked, 0), started, now_ms(), error, journal,
                    CASE WHEN $4 THEN checkpoint END, $4 AND committed, event, $5
                FROM parked
                """);
    }

    /** {@code moved} holds the former paths of the pipelines that the pattern matches only since a move. */
    private Uni<List<RunRow>> select(
            Filter filter, String inQueue, String ended, long lowest, long highest, int limit) {
        String namespace = filter.pipelines().namespace();
        Sql sql = new Sql(namespace, lowest, highest, limit);
        Selection readable = filter.caller().readable(PathPattern.everything(namespace));
        Selection wanted = filter.caller().readable(filter.pipelines());
        String visible =
                "namespace = $1 AND id BETWEEN $2 AND $3 AND CASE WHEN event_path IS NOT NULL THEN %s ELSE %s END"
                        .formatted(
                                readable.condition(sql, "event_path"),
                                readable.isWholeNamespace() ? "TRUE" : "NOT denied");
        String shared =
                "id, listener_uuid, pipeline, author, event_id, event_key, event_path, attempts, worked, started, error, "
                        + (filter.journals() ? "journal" : "CASE WHEN error IS NOT NULL THEN journal END AS journal");
        String ofEnded = "SELECT " + shared + ", finished,"
                + " CASE WHEN failed THEN 'failed' WHEN cancelled THEN 'cancelled' ELSE 'done' END FROM run WHERE "
                + visible
                + " AND " + ended;
        return sql.entities(RunRow.class, """
                WITH moved AS (
                    SELECT uuid AS moved_uuid, path AS former FROM listener_path m
                    WHERE namespace = $1 AND NOT %1$s AND %2$s
                        AND (SELECT %1$s FROM property_live p WHERE p.uuid = m.uuid AND p.namespace = $1))
                SELECT id, pipeline, author, event_id, event_key, event_path, attempts, worked, started, error, journal, finished, status,
                    (SELECT path FROM property_live p WHERE p.uuid = page.listener_uuid AND p.namespace = $1) AS present
                FROM (
                    (SELECT %3$s, CAST(NULL AS bigint) AS finished,
                         CASE WHEN running AND NOT queued THEN 'running' ELSE 'pending' END AS status
                     FROM run_queue q, LATERAL (
                         SELECT path AS pipeline, author FROM listener WHERE namespace = $1 AND revision = q.listener LIMIT 1) l
                     WHERE %4$s AND %5$s AND (%6$s OR (listener_uuid, pipeline) IN (SELECT * FROM moved))
                     ORDER BY id DESC LIMIT $4)
                    UNION ALL (%7$s AND %6$s ORDER BY id DESC LIMIT $4)
                    UNION ALL SELECT earlier.* FROM moved, LATERAL (
                        %7$s AND pipeline = former AND listener_uuid = moved_uuid ORDER BY id DESC LIMIT $4) earlier
                    ORDER BY id DESC LIMIT $4) page
                ORDER BY id DESC
                """.formatted(
                        wanted.condition(sql, "path"),
                        readable.condition(sql, "path"),
                        shared,
                        visible,
                        inQueue,
                        wanted.condition(sql, "pipeline"),
                        ofEnded));
    }

    /** The id up to which runs that are done are too many. */
    Uni<Long> surplus(String namespace, long keptCount) {
        return new Sql(namespace, keptCount).first("""
                        SELECT id FROM run WHERE namespace = $1
                            AND (SELECT max(id) - min(id) FROM run WHERE namespace = $1) >= $2
                        ORDER BY id DESC OFFSET $2 LIMIT 1
                        """, row -> row.number(0)).map(id -> id.orElse(0L));
    }

    /** Deletes a slice of the oldest runs that are done, and answers whether more may be due. */
    Uni<Boolean> deleteDone(String namespace, long surplus, Duration keepFor) {
        return new Sql(namespace, surplus, keepFor.toMillis(), DELETED_AT_ONCE)
                .execute("""
                        DELETE FROM run WHERE namespace = $1 AND id = ANY(ARRAY(
                            SELECT id FROM (
                                SELECT id, finished FROM run WHERE namespace = $1 AND NOT failed ORDER BY id LIMIT $4) oldest
                            WHERE id <= $2 OR finished < now_ms() - $3))
                        """)
                .map(deleted -> deleted > DELETED_AT_ONCE / 2);
    }

    /** A chain counts as over once it has been quiet for as long as a failed run is kept. */
    Uni<Integer> deleteFailed(String namespace, Duration keepFor) {
        return new Sql(namespace, keepFor.toMillis()).execute("""
                WITH chains AS (DELETE FROM run_chain WHERE namespace = $1 AND touched < now_ms() - $2)
                DELETE FROM run WHERE namespace = $1 AND failed AND finished < now_ms() - $2
                """);
    }
}
