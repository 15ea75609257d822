package io.propstore.trigger;

import io.propstore.concurrent.Unis;
import io.propstore.database.Columns;
import io.propstore.database.Sql;
import io.propstore.trigger.Fate.Baggage;
import io.propstore.trigger.Fate.Ended;
import io.propstore.trigger.Fate.Held;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** The queue of runs. Except to poll it or to change when a run is due, the caller holds the namespace's head. */
@ApplicationScoped
class QueueRepository implements PanacheRepositoryBase<QueueRow, Long> {
    private static final Columns<Held> HELD = new Columns<Held>()
            .bigint("id", held -> held.run().id())
            .bool("running", held -> held.progress().running())
            .bool("queued", held -> held.waitsFor() instanceof Wait.Slot)
            .bool("committed", held -> held.progress().committed())
            .bigint("worked", held -> held.progress().worked())
            .bigint("due", held -> held.waitsFor().due())
            .bigint("attempts", held -> held.progress().attempts())
            .bigint("faults", held -> held.progress().faults())
            .bigint("started", held -> held.progress().started())
            .text("error", held -> held.baggage().error())
            .text("journal", held -> held.baggage().journal())
            .text("checkpoint", held -> held.baggage().checkpoint())
            .text("cleanup", held -> held.baggage().cleanup());

    private static final Columns<Ended> ENDED = new Columns<Ended>()
            .bigint("id", ended -> ended.run().id())
            .bigint("listener", ended -> ended.run().listener())
            .uuid("listener_uuid", ended -> ended.run().listenerUuid())
            .text("pipeline", ended -> ended.listener().path().local())
            .text("author", ended -> ended.listener().author())
            .uuid(
                    "event_id",
                    ended -> ended.run().cause() == null
                            ? null
                            : ended.run().cause().id())
            .text(
                    "event_path",
                    ended -> ended.run().cause() == null
                            ? null
                            : ended.run().cause().path())
            .text("trace_id", ended -> ended.run().trace().column())
            .text(
                    "event_key",
                    ended -> ended.run().cause() == null
                            ? null
                            : ended.run().cause().key())
            .bool("failed", Ended::failed)
            .bool("denied", Ended::denied)
            .bool("committed", ended -> ended.progress().committed())
            .bigint("worked", ended -> ended.progress().worked())
            .bigint("attempts", ended -> ended.progress().attempts())
            .bigint("started", ended -> ended.progress().started())
            .bigint("finished", Ended::finished)
            .text("error", ended -> ended.baggage().error())
            .text("journal", ended -> ended.baggage().journal())
            .text("checkpoint", ended -> ended.baggage().checkpoint())
            .text("event", ended -> ended.baggage().event());

    private final AtomicLong cancellations = new AtomicLong();

    Uni<List<String>> namespacesWithWork() {
        return new Sql().rows("""
                SELECT name FROM namespace n WHERE NOT deleted AND (
                    (SELECT id FROM run_queue WHERE namespace = n.name AND NOT held ORDER BY id LIMIT 1) IS NOT NULL
                    OR (SELECT min(due) FROM run_queue WHERE namespace = n.name) <= now_ms())
                """, row -> row.text(0));
    }

    /** By namespace, the listeners that have queued runs which may go on. It costs one index lookup for each listener. */
    Uni<Map<String, List<UUID>>> backlogs() {
        String first = "SELECT namespace, listener_uuid, forced FROM run_queue WHERE queued %s"
                + " ORDER BY namespace, listener_uuid, forced DESC LIMIT 1";
        return new Sql()
                .rows(
                        """
                        WITH RECURSIVE backlog AS (
                            (%s) UNION ALL SELECT following.* FROM backlog b, LATERAL (%s) following)
                        SELECT namespace, listener_uuid FROM backlog b WHERE forced OR (
                            SELECT enabled FROM property_live p
                            WHERE p.uuid = b.listener_uuid AND p.namespace = b.namespace) IS NOT FALSE
                        """.formatted(
                                first.formatted(""),
                                first.formatted("AND (namespace, listener_uuid) > (b.namespace, b.listener_uuid)")),
                        row -> Map.entry(row.text(0), row.get(1, UUID.class)))
                .map(QueueRepository::grouped);
    }

    /**
     * The oldest fresh runs, held runs that are due, the given ones if they are still at that turn, and so many of each
     * listener's queued runs, all by id.
     */
    Uni<List<Run>> next(String namespace, int limit, Collection<Run.Turn> also, Map<UUID, Integer> queued) {
        Sql sql = new Sql(
                namespace,
                limit,
                queued.keySet().stream().map(UUID::toString).toArray(String[]::new),
                queued.values().stream().map(Integer::longValue).toArray(Long[]::new));
        return sql.entities(QueueRow.class, """
                        (SELECT %1$s FROM run_queue WHERE namespace = $1 AND NOT held ORDER BY id LIMIT $2)
                        UNION (SELECT %1$s FROM run_queue WHERE namespace = $1 AND due <= now_ms() ORDER BY due LIMIT $2)
                        UNION SELECT %1$s FROM run_queue WHERE namespace = $1 AND %2$s
                        UNION SELECT oldest.* FROM unnest(CAST($3 AS text[]), CAST($4 AS bigint[])) AS wanted(uuid, room), LATERAL (
                            SELECT %1$s FROM run_queue
                            WHERE queued AND namespace = $1 AND listener_uuid = CAST(wanted.uuid AS uuid)
                            ORDER BY forced DESC, id LIMIT wanted.room) oldest
                        ORDER BY id
                        """.formatted(QueueRow.COLUMNS, at(sql, also)))
                .map(rows -> rows.stream().map(QueueRow::toRun).toList());
    }

    /** For each of the runs that has any, the held runs that come last before it in its lanes. */
    Uni<Map<Long, List<Long>>> heldBefore(String namespace, List<Run> runs) {
        String last = """
                (SELECT h.id FROM run_queue h
                 WHERE h.held AND h.event_uuid IS NOT NULL AND h.listener_uuid = r.listener_uuid AND h.%1$s = r.%1$s
                     AND h.id < r.id AND h.namespace = $1
                 ORDER BY h.id DESC LIMIT 1)""";
        return new Sql(namespace, runs.stream().map(Run::id).toArray(Long[]::new))
                .rows(
                        """
                        SELECT r.id, before FROM run_queue r, unnest(ARRAY[%s, %s]) AS before
                        WHERE r.namespace = $1 AND r.id = ANY($2) AND r.event_uuid IS NOT NULL AND before IS NOT NULL
                            AND (SELECT id FROM run_queue WHERE held AND event_uuid IS NOT NULL AND namespace = $1
                                 ORDER BY listener_uuid, event_uuid LIMIT 1) IS NOT NULL
                        """.formatted(last.formatted("event_uuid"), last.formatted("event_path")),
                        row -> Map.entry(row.number(0), row.number(1)))
                .map(QueueRepository::grouped);
    }

    Uni<Baggage> baggage(String namespace, Run run) {
        return new Sql(namespace, run.id())
                .rows(
                        "SELECT error, journal, checkpoint, cleanup, event FROM run_queue WHERE namespace = $1 AND id = $2",
                        row -> new Baggage(
                                row.nullable(0, String.class),
                                row.nullable(1, String.class),
                                row.nullable(2, String.class),
                                row.nullable(3, String.class),
                                row.nullable(4, String.class)))
                .map(rows -> rows.get(0));
    }

    /** Counts one more run in a chain that is its own ancestor, and answers how many there were. */
    Uni<Long> countCycle(String namespace, Chain chain) {
        return new Sql(namespace, chain.root()).rows("""
                        INSERT INTO run_chain VALUES ($1, $2, 1, now_ms())
                        ON CONFLICT (namespace, root) DO UPDATE SET cycles = run_chain.cycles + 1, touched = now_ms()
                        RETURNING cycles
                        """, row -> row.number(0)).map(counts -> counts.get(0));
    }

    Uni<Void> record(String namespace, List<Fate> fates) {
        List<Run> left = fates.stream()
                .filter(fate -> fate instanceof Ended || fate instanceof Fate.Dropped)
                .map(Fate::run)
                .toList();
        List<Fate> changed =
                fates.stream().filter(fate -> !fate.changesNothing()).toList();
        return setAside(namespace, ids(Fate.Blocked.class, changed), false)
                .chain(() -> setAside(namespace, ids(Fate.Queued.class, changed), true))
                .chain(() -> hold(namespace, only(Held.class, fates)))
                .chain(() -> end(namespace, left, only(Ended.class, fates)))
                .chain(() -> cancel(namespace, ids(Fate.Cancelled.class, fates)))
                .chain(() -> Lanes.wakeSuccessors(
                        namespace, left.stream().filter(Run::held).flatMap(run -> run.lanes().stream())));
    }

    /** Ends those of the runs that are still in the queue as cancelled, and returns how many they were. */
    Uni<Integer> cancel(String namespace, List<Long> ids) {
        if (ids.isEmpty()) {
            return Unis.of(0);
        }
        cancellations.incrementAndGet();
        return new Sql(namespace, ids.toArray(Long[]::new))
                .rows(
                        """
                        WITH gone AS (DELETE FROM run_queue WHERE namespace = $1 AND id = ANY($2) RETURNING *),
                        ended AS (
                            INSERT INTO run (namespace, id, listener, listener_uuid, pipeline, author, event_id, event_key, event_path,
                                trace_id, failed, denied, cancelled, committed, attempts, worked, started, finished, error, journal)
                            SELECT $1, id, listener, listener_uuid, l.path, l.author, event_id, event_key, event_path,
                                trace_id, false, denied, true, committed, attempts, worked, started, clock_ms(), error, journal
                            FROM gone, LATERAL (
                                SELECT path, author FROM listener WHERE namespace = $1 AND revision = gone.listener LIMIT 1) l)
                        SELECT listener_uuid, event_uuid, event_path FROM gone
                        """,
                        row -> Run.lanes(
                                row.get(0, UUID.class), row.nullable(1, UUID.class), row.nullable(2, String.class)))
                .call(lanes -> Lanes.wakeSuccessors(namespace, lanes.stream().flatMap(List::stream)))
                .map(List::size);
    }

    /** A number that changes whenever this replica cancels runs. While it stays the same, no run has cancelled another. */
    long cancellations() {
        return cancellations.get();
    }

    /**
     * Corrects the outcomes of runs that a run in the same transaction has cancelled. One that has ended keeps its true
     * outcome, and any other stays cancelled.
     */
    Uni<List<Fate>> afterCancellations(String namespace, List<Fate> fates) {
        Long[] all = fates.stream().map(fate -> fate.run().id()).toArray(Long[]::new);
        Long[] ended = ids(Ended.class, fates).toArray(Long[]::new);
        return new Sql(namespace, all, ended)
                .rows("""
                        WITH ended AS (DELETE FROM run WHERE namespace = $1 AND id = ANY($3) AND cancelled)
                        SELECT id FROM run_queue WHERE namespace = $1 AND id = ANY($2)
                        """, row -> row.number(0))
                .map(queued -> fates.stream()
                        .map(fate ->
                                fate.leavesQueue() || queued.contains(fate.run().id())
                                        ? fate
                                        : new Fate.Cancelled(fate.run()))
                        .toList());
    }

    /** Makes runs that were retried by hand before a time depend on their listener's state again. */
    Uni<Integer> endForcing(String namespace, UUID listener, long before) {
        return new Sql(namespace, listener, before).execute("""
                UPDATE run_queue SET forced = false WHERE namespace = $1 AND listener_uuid = $2 AND forced AND retried < $3
                """);
    }

    /**
     * Has the runner look at a deleted listener's held runs at once, unless it has been restored since. The new turn
     * keeps a lease from being renewed. A run that is being changed just now is passed over.
     */
    Uni<Integer> makeDue(String namespace, UUID listener) {
        return new Sql(namespace, listener).execute("""
                UPDATE run_queue SET due = now_ms(), queued = false, turn = turn + 1 WHERE namespace = $1 AND id = ANY(ARRAY(
                    SELECT id FROM run_queue WHERE namespace = $1 AND listener_uuid = $2 AND held AND NOT forced
                        AND NOT EXISTS (SELECT FROM property_live p WHERE p.namespace = $1 AND p.uuid = $2)
                    FOR UPDATE SKIP LOCKED))
                """);
    }

    /** Extends the leases of runs that nobody has taken over. One that is being changed just now is passed over. */
    Uni<Integer> renew(String namespace, Collection<Run.Turn> turns, Duration lease) {
        Sql sql = new Sql(namespace, lease.toMillis());
        return sql.execute("""
                UPDATE run_queue SET due = clock_ms() + $2 WHERE namespace = $1 AND id = ANY(ARRAY(
                    SELECT id FROM run_queue WHERE namespace = $1 AND %s FOR UPDATE SKIP LOCKED))
                """.formatted(at(sql, turns)));
    }

    /** The condition that a run is at one of these turns. */
    private static String at(Sql sql, Collection<Run.Turn> turns) {
        String ids = sql.bind(turns.stream().map(Run.Turn::id).toArray(Long[]::new));
        String numbers = sql.bind(turns.stream().map(Run.Turn::number).toArray(Long[]::new));
        return "id = ANY(%1$s) AND (id, turn) IN (SELECT * FROM unnest(CAST(%1$s AS bigint[]), CAST(%2$s AS bigint[])))"
                .formatted(ids, numbers);
    }

    /** Takes runs out of the runner's sight, until the one before them ends or, if they are queued, until they get a slot. */
    private static Uni<?> setAside(String namespace, List<Long> ids, boolean queued) {
        return ids.isEmpty()
                ? Unis.done()
                : new Sql(namespace, ids.toArray(Long[]::new), queued)
                        .execute(
                                "UPDATE run_queue SET held = true, queued = $3, due = NULL, turn = turn + 1 WHERE namespace = $1 AND id = ANY($2)");
    }

    private static Uni<?> hold(String namespace, List<Held> held) {
        if (held.isEmpty()) {
            return Unis.done();
        }
        Sql sql = new Sql(namespace, held.stream().map(each -> each.run().id()).toArray(Long[]::new));
        String assignments = HELD.names().stream()
                .skip(1)
                .map(name -> name + " = given." + name)
                .collect(Collectors.joining(", "));
        return sql.execute("UPDATE run_queue q SET held = true, turn = turn + 1, " + assignments + " FROM "
                + HELD.table(sql, held) + " WHERE namespace = $1 AND q.id = ANY($2) AND q.id = given.id");
    }

    private static Uni<?> end(String namespace, List<Run> left, List<Ended> ended) {
        if (left.isEmpty()) {
            return Unis.done();
        }
        Sql sql = new Sql(namespace, left.stream().map(Run::id).toArray(Long[]::new));
        return sql.execute("WITH dequeued AS (DELETE FROM run_queue WHERE namespace = $1 AND id = ANY($2))"
                + " INSERT INTO run (namespace, " + String.join(", ", ENDED.names()) + ") SELECT $1, given.* FROM "
                + ENDED.table(sql, ended));
    }

    private static <K, V> Map<K, List<V>> grouped(List<Map.Entry<K, V>> pairs) {
        return pairs.stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    private static List<Long> ids(Class<? extends Fate> kind, List<Fate> fates) {
        return only(kind, fates).stream().map(fate -> fate.run().id()).toList();
    }

    private static <T extends Fate> List<T> only(Class<T> kind, List<Fate> fates) {
        return fates.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
