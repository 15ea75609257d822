package io.propstore.trigger;

import static java.util.Objects.requireNonNullElse;

import io.propstore.database.Columns;
import io.propstore.database.Sql;
import io.propstore.event.Event;
import io.propstore.event.LogHolder;
import io.propstore.path.PropertyPath;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The dispatch cursors, and the runs that commit with them. */
@Singleton
class DispatchRepository implements LogHolder {
    /** How far the log is dispatched, and the revision at which the listeners last changed on the way. */
    record Cursor(long revision, long listeners) {}

    /**
     * A run that is about to be queued.
     *
     * @param denied whether the listener's author has lost the right to read the event
     */
    record Match(Listener listener, Event event, boolean denied) {}

    /** The lane of a user's own events, which belong to no property. */
    private static final UUID NO_PROPERTY = new UUID(0, 0);

    private static final Columns<Match> COLUMNS = new Columns<Match>()
            .bigint("listener", match -> match.listener().revision())
            .uuid("listener_uuid", match -> match.listener().uuid())
            .bigint("event_revision", match -> match.event().revision())
            .uuid("event_id", match -> match.event().id())
            .uuid(
                    "event_uuid",
                    match -> requireNonNullElse(match.event().subject().uuid(), NO_PROPERTY))
            .text(
                    "event_path",
                    match -> Optional.ofNullable(match.event().subject().path())
                            .map(PropertyPath::local)
                            .orElse(null))
            .text("event_key", match -> match.event().key())
            .bool("denied", Match::denied)
            .text("trace_id", match -> match.event().trace().column())
            .text("chain", match -> match.event().trace().chain());

    Uni<Cursor> read(String namespace) {
        return new Sql(namespace)
                .first(
                        "SELECT revision, listeners FROM dispatch WHERE namespace = $1",
                        row -> new Cursor(row.number(0), row.number(1)))
                .map(cursor -> cursor.orElse(new Cursor(0, 0)));
    }

    /** Moves the cursor and queues the runs in order, unless another replica has moved it first. Answers whether it did. */
    Uni<Boolean> advance(String namespace, Cursor from, Cursor to, List<Match> matches) {
        Sql sql = new Sql(namespace, from.revision(), to.revision(), to.listeners());
        return sql.first("""
                        WITH moved AS (
                            INSERT INTO dispatch VALUES ($1, $3, $4)
                            ON CONFLICT (namespace) DO UPDATE SET revision = $3, listeners = $4 WHERE dispatch.revision = $2
                            RETURNING 1),
                        queued AS (
                            INSERT INTO run_queue (namespace, id, %s)
                            SELECT $1, nextval('run_id'), given.* FROM %s WHERE EXISTS (SELECT FROM moved))
                        SELECT 1 FROM moved
                        """.formatted(String.join(", ", COLUMNS.names()), COLUMNS.table(sql, matches)), row -> true)
                .map(Optional::isPresent);
    }

    @Override
    public Uni<Long> released(String namespace) {
        return new Sql(namespace).rows("""
                        SELECT least(
                            coalesce((SELECT revision FROM dispatch WHERE namespace = $1), 0),
                            (SELECT event_revision - 1 FROM run_queue
                             WHERE namespace = $1 AND event_revision IS NOT NULL ORDER BY id LIMIT 1))
                        """, row -> row.number(0)).map(revisions -> revisions.get(0));
    }
}
