package io.propstore.event;

import static java.util.Objects.requireNonNullElse;

import io.propstore.database.Columns;
import io.propstore.database.Sql;
import io.propstore.path.PropertyPath;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of the log. No method holds much more than {@link #PAGE_BYTES} and one event in memory. */
@ApplicationScoped
public class EventRepository implements PanacheRepositoryBase<EventRow, UUID> {
    static final long PAGE_BYTES = 1 << 20;

    /** Keeps a search for rare events from becoming one long statement. */
    private static final long SEARCHED_AT_ONCE = 100_000;

    private record Entry(
            Event event, long logBytes, @Nullable String digests) {}

    private static final Columns<Entry> COLUMNS = new Columns<Entry>()
            .bigint("revision", entry -> entry.event().revision())
            .uuid("id", entry -> entry.event().id())
            .bigint("timestamp", entry -> entry.event().timestamp())
            .bigint("size", entry -> entry.event().size())
            .bigint("log_bytes", Entry::logBytes)
            .bigint("previous", entry -> entry.event().subject().previous())
            .uuid("uuid", entry -> entry.event().subject().uuid())
            .bool("pipeline", entry -> entry.event().subject().pipeline())
            .text("key", entry -> entry.event().key())
            .text("path", entry -> local(entry.event().subject().path()))
            .text("vacated", entry -> local(entry.event().subject().vacated()))
            .text("reason", entry -> entry.event().reason())
            .text("username", entry -> entry.event().user())
            .text("trace_id", entry -> entry.event().trace().column())
            .text("chain", entry -> entry.event().trace().chain())
            .text("digests", Entry::digests)
            .text("payload", entry -> entry.event().payload().outline());

    private static final String INSERT =
            "INSERT INTO event (namespace, " + String.join(", ", COLUMNS.names()) + ") SELECT ";

    private final HeadRepository heads;
    private final LoggedValues values;

    EventRepository(HeadRepository heads, LoggedValues values) {
        this.heads = heads;
        this.values = values;
    }

    /** Stores the events' long strings, and answers a statement that appends the events after the head. */
    public Uni<String> append(Sql sql, Head head, List<Event> events) {
        return values.store(events).map(digests -> {
            List<Entry> entries = new ArrayList<>(events.size());
            long logBytes = head.logBytes();
            for (Event event : events) {
                List<String> texts = event.payload().longStrings();
                String joined =
                        texts.isEmpty() ? null : texts.stream().map(digests).collect(Collectors.joining(","));
                entries.add(new Entry(event, logBytes, joined));
                logBytes += event.size();
            }
            return INSERT + sql.bind(head.namespace()) + ", given.* FROM " + COLUMNS.table(sql, entries);
        });
    }

    /** The next events after a revision, up to one that is known to be committed. Fails if pruning took any. */
    public Uni<EventPage> page(EventView view, long after, long upTo, int limit) {
        long end = Math.min(upTo, after + SEARCHED_AT_ONCE);
        Sql sql = new Sql(view.namespace(), after, end, limit, PAGE_BYTES);
        return sql.entities(EventRow.class, EventRow.SELECT + """
                        FROM (
                            SELECT *, sum(size) OVER (ORDER BY revision ROWS UNBOUNDED PRECEDING) - size AS before
                            FROM event WHERE namespace = $1 AND revision > $2 AND revision <= $3 AND %s
                            ORDER BY revision LIMIT $4) page
                        WHERE before < $5 ORDER BY revision
                        """.formatted(view.condition(sql)))
                .chain(rows -> complete(view.namespace(), rows))
                .chain(events -> heads.read(view.namespace()).map(head -> {
                    head.requireEventsAfter(after);
                    boolean cut = events.size() == limit
                            || events.stream().mapToLong(Event::size).sum() >= PAGE_BYTES;
                    long reached = cut ? events.getLast().revision() : end;
                    return new EventPage(view.of(events), Math.min(upTo, head.skipGaps(reached)));
                }));
    }

    /** Those of the given events that are still kept, oldest first, until a page is full. */
    public Uni<List<Event>> at(String namespace, Collection<Long> revisions) {
        return new Sql(namespace, revisions.toArray(Long[]::new), PAGE_BYTES)
                .entities(EventRow.class, EventRow.SELECT + """
                        FROM (
                            SELECT *, sum(size) OVER (ORDER BY revision ROWS UNBOUNDED PRECEDING) - size AS before
                            FROM event WHERE namespace = $1 AND revision = ANY($2)) page
                        WHERE before < $3 ORDER BY revision
                        """)
                .chain(rows -> complete(namespace, rows));
    }

    /** A page of one property's events, from the given one back in time. */
    public Uni<List<Event>> backFrom(String namespace, long revision, int limit) {
        return new Sql(namespace, revision, limit, PAGE_BYTES)
                .entities(EventRow.class, EventRow.SELECT + """
                        FROM (WITH RECURSIVE page AS (
                            SELECT *, size AS total FROM event WHERE namespace = $1 AND revision = $2
                            UNION ALL
                            SELECT e.*, total + e.size FROM page,
                                LATERAL (SELECT * FROM event WHERE namespace = $1 AND revision = page.previous LIMIT 1) e
                            WHERE total < $4)
                        SELECT * FROM page LIMIT $3) page ORDER BY revision DESC
                        """)
                .chain(rows -> complete(namespace, rows));
    }

    /**
     * Walks a property's events back from the latest, and answers the revisions of the first after a moment and of the
     * first of those that is no move.
     */
    public Uni<List<Long>> firstChangesAfter(String namespace, long latest, long moment) {
        return new Sql(namespace, latest, moment, Event.MOVED).rows("""
                WITH RECURSIVE walk AS (
                    SELECT revision, previous, key FROM event WHERE namespace = $1 AND revision = $2 AND revision > $3
                    UNION ALL
                    SELECT e.* FROM walk, LATERAL (
                        SELECT revision, previous, key FROM event WHERE namespace = $1 AND revision = walk.previous LIMIT 1) e
                    WHERE walk.previous > $3)
                SELECT min(revision) FROM walk GROUP BY key = $4 ORDER BY 1
                """, row -> row.number(0));
    }

    /** The property that was the first to leave a path after a revision, or the last to leave it at all. */
    public Uni<Optional<UUID>> leaver(PropertyPath path, @Nullable Long after) {
        return new Sql(path.namespace(), path.local(), Event.PURGED, requireNonNullElse(after, 0L))
                .first("""
                        SELECT uuid FROM event WHERE namespace = $1 AND vacated = $2 AND key <> $3 AND revision > $4
                        ORDER BY revision %s LIMIT 1
                        """.formatted(after == null ? "DESC" : "ASC"), row -> row.get(0, UUID.class));
    }

    /** The last event of a property that no longer exists. */
    public Uni<Optional<Long>> lastOf(String namespace, UUID uuid) {
        return new Sql(namespace, uuid).first("""
                SELECT revision FROM event WHERE namespace = $1 AND uuid = $2 AND vacated IS NOT NULL
                ORDER BY revision DESC LIMIT 1
                """, row -> row.number(0));
    }

    /** Leaves out an event whose long strings were pruned under the reader's hands. */
    private Uni<List<Event>> complete(String namespace, List<EventRow> rows) {
        List<String> digests =
                rows.stream().flatMap(row -> row.digestList().stream()).toList();
        return values.load(namespace, digests)
                .map(texts -> rows.stream()
                        .filter(row -> texts.keySet().containsAll(row.digestList()))
                        .map(row -> row.toEvent(
                                row.digestList().stream().map(texts::get).toList()))
                        .toList());
    }

    private static @Nullable String local(@Nullable PropertyPath path) {
        return path == null ? null : path.local();
    }
}
