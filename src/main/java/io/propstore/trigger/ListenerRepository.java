package io.propstore.trigger;

import com.google.common.collect.ImmutableMap;
import io.propstore.database.Sql;
import io.propstore.event.Trace;
import io.propstore.json.Json;
import io.propstore.property.Scan;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The versions of listeners and jobs. */
@ApplicationScoped
class ListenerRepository implements PanacheRepositoryBase<ListenerRow, Long> {
    /** A version with its pipeline's text. */
    record Saved(Listener listener, String text) {}

    /** What has become of a listener's property. */
    enum State {
        ENABLED,
        DISABLED,
        DELETED
    }

    /** A job whose time has come. */
    record DueJob(long revision, UUID uuid, String text) {}

    /** The condition on a job that is to fire: its last run has ended, and its property is as it was saved. */
    private static final String DUE = """
            next_fire <= now_ms() AND NOT retired
            AND NOT EXISTS (SELECT FROM run_queue q WHERE q.namespace = listener.namespace AND q.id = last_run)
            AND EXISTS (SELECT FROM property_live p
                        WHERE p.namespace = listener.namespace AND p.path = listener.path AND p.revision = listener.revision AND %s)
            """.formatted(Scan.UNEXPIRED);

    Uni<List<Listener>> current(String namespace) {
        return new Sql(namespace)
                .entities(ListenerRow.class, ListenerRow.SELECT + "WHERE namespace = $1 AND NOT retired")
                .map(rows -> rows.stream().map(row -> row.toListener(namespace)).toList());
    }

    /** Goes by the properties themselves, which the stored versions follow only after a while. */
    Uni<Map<UUID, State>> states(String namespace, Collection<UUID> uuids) {
        return new Sql(namespace, uuids.toArray(UUID[]::new))
                .rows(
                        "SELECT uuid, (SELECT enabled FROM property_live p WHERE p.uuid = given.uuid AND namespace = $1 AND "
                                + Scan.UNEXPIRED + ") FROM unnest(CAST($2 AS uuid[])) AS given(uuid)",
                        row -> Map.entry(row.get(0, UUID.class), state(row.nullable(1, Boolean.class))))
                .map(ImmutableMap::copyOf);
    }

    Uni<Saved> version(String namespace, long revision) {
        String condition = "WHERE namespace = $1 AND revision = $2";
        return new Sql(namespace, revision)
                .entities(ListenerRow.class, ListenerRow.SELECT + condition)
                .chain(rows -> new Sql(namespace, revision)
                        .rows(
                                "SELECT text FROM listener " + condition,
                                row -> new Saved(rows.get(0).toListener(namespace), row.text(0))))
                .map(saved -> saved.get(0));
    }

    /** Makes a version available to a run, whether or not the dispatcher has come to it yet. */
    Uni<Integer> provide(Listener listener, String text) {
        return new Sql(
                        listener.path().namespace(),
                        listener.revision(),
                        listener.uuid(),
                        listener.path().local(),
                        listener.author(),
                        text)
                .execute("""
                        WITH placed AS (INSERT INTO listener_path VALUES ($1, $3, $4) ON CONFLICT DO NOTHING)
                        INSERT INTO listener (namespace, revision, uuid, retired, path, author, text) VALUES ($1, $2, $3, true, $4, $5, $6)
                        ON CONFLICT (namespace, revision) DO UPDATE SET retired = listener.retired
                        """);
    }

    /**
     * Adds a version and retires the one before. Without a text it keeps that one's. A job keeps its last run, so that it
     * never overlaps itself, not even after it was disabled, and while its text is the same also a tick that it has yet to make up for.
     */
    Uni<Integer> add(Listener listener, @Nullable String text, @Nullable Long nextFire) {
        return new Sql(
                        listener.path().namespace(),
                        listener.revision(),
                        listener.uuid(),
                        listener.path().local(),
                        listener.author(),
                        listener.expires(),
                        listener.eventKey() == null ? null : listener.eventKey().local(),
                        listener.pattern() == null ? null : listener.pattern().local(),
                        nextFire,
                        text,
                        listener.authorReads() == null ? null : Json.write(listener.authorReads()))
                .execute("""
                        WITH old AS (
                            UPDATE listener SET retired = true WHERE namespace = $1 AND uuid = $3 AND NOT retired
                            RETURNING next_fire, last_run, text),
                        placed AS (INSERT INTO listener_path VALUES ($1, $3, $4) ON CONFLICT DO NOTHING)
                        INSERT INTO listener (namespace, revision, uuid, path, author, expires, event_key, pattern, next_fire, last_run, text,
                            author_reads)
                        SELECT $1, $2, $3, $4, $5, $6, $7, $8,
                            CASE WHEN old.text = coalesce($10, old.text) THEN old.next_fire ELSE $9 END,
                            CASE WHEN CAST($7 AS text) IS NULL THEN coalesce(
                                old.last_run, (SELECT max(id) FROM run_queue WHERE namespace = $1 AND listener_uuid = $3)) END,
                            coalesce($10, old.text), $11
                        FROM (SELECT) one LEFT JOIN old ON true
                        ON CONFLICT (namespace, revision) DO UPDATE SET retired = false, expires = excluded.expires,
                            event_key = excluded.event_key, pattern = excluded.pattern, next_fire = excluded.next_fire,
                            last_run = excluded.last_run, author_reads = excluded.author_reads
                        """);
    }

    Uni<Integer> retire(String namespace, UUID uuid) {
        return new Sql(namespace, uuid)
                .execute("UPDATE listener SET retired = true WHERE namespace = $1 AND uuid = $2 AND NOT retired");
    }

    Uni<List<String>> namespacesWithDueJobs() {
        return new Sql().rows("SELECT DISTINCT namespace FROM listener WHERE " + DUE, row -> row.text(0));
    }

    /** Locks them to the end of the transaction, passing over those that another replica is firing. */
    Uni<List<DueJob>> claimDueJobs(String namespace, int limit) {
        return new Sql(namespace, limit)
                .rows(
                        "SELECT revision, uuid, text FROM listener WHERE namespace = $1 AND " + DUE
                                + " LIMIT $2 FOR UPDATE SKIP LOCKED",
                        row -> new DueJob(row.number(0), row.get(1, UUID.class), row.text(2)));
    }

    /** Queues a job's run, and sets its next time, or none. */
    Uni<Integer> fire(String namespace, DueJob job, @Nullable Long nextFire) {
        return new Sql(
                        namespace,
                        job.revision(),
                        job.uuid(),
                        nextFire,
                        Trace.start().id())
                .execute("""
                WITH run AS (
                    INSERT INTO run_queue (namespace, id, listener, listener_uuid, trace_id)
                    VALUES ($1, nextval('run_id'), $2, $3, $5) RETURNING id)
                UPDATE listener SET next_fire = $4, last_run = run.id FROM run WHERE namespace = $1 AND revision = $2
                """);
    }

    Uni<Integer> deleteUnused(String namespace) {
        return new Sql(namespace).execute("""
                WITH paths AS (
                    DELETE FROM listener_path p WHERE namespace = $1
                        AND (uuid, path) NOT IN (SELECT uuid, path FROM listener WHERE namespace = $1)
                        AND (SELECT id FROM run WHERE pipeline = p.path AND namespace = $1 AND listener_uuid = p.uuid LIMIT 1) IS NULL)
                DELETE FROM listener WHERE namespace = $1 AND retired AND revision NOT IN (
                    SELECT listener FROM run_queue WHERE namespace = $1
                    UNION SELECT listener FROM run WHERE namespace = $1 AND failed)
                """);
    }

    private static State state(@Nullable Boolean enabled) {
        if (enabled == null) {
            return State.DELETED;
        }
        return enabled ? State.ENABLED : State.DISABLED;
    }
}
