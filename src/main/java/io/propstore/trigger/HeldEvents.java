package io.propstore.trigger;

import static java.util.Objects.requireNonNull;

import io.propstore.access.Users;
import io.propstore.concurrent.Unis;
import io.propstore.database.Columns;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.event.Event;
import io.propstore.event.EventLog;
import io.propstore.event.EventView;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Copies the events of a disabled listener's runs into those runs. They may be held for any length of time, and would
 * otherwise keep the log from being pruned.
 */
@Singleton
class HeldEvents {
    private static final int PAGE_SIZE = 500;

    private record Reference(long run, long listener, long revision) {}

    private record Copy(long run, Event event, boolean denied) {}

    private static final Columns<Copy> COPIES = new Columns<Copy>()
            .bigint("id", Copy::run)
            .text("event", copy -> copy.event().json())
            .bool("denied", Copy::denied);

    private final Database database;
    private final EventLog log;
    private final ListenerRepository listeners;
    private final Users users;

    HeldEvents(Database database, EventLog log, ListenerRepository listeners, Users users) {
        this.database = database;
        this.log = log;
        this.listeners = listeners;
        this.users = users;
    }

    /** Goes on for as long as the oldest run that needs the log is one of a disabled listener. */
    Uni<Void> copy(String namespace) {
        return Unis.repeat(() -> database.session(_ -> oldest(namespace))
                .chain(runs -> runs.isEmpty() ? Unis.of(false) : copy(namespace, runs)));
    }

    private Uni<Boolean> copy(String namespace, List<Reference> runs) {
        return database.session(
                        _ -> listeners.version(namespace, runs.getFirst().listener()))
                .chain(saved -> users.author(saved.listener().author(), namespace))
                .chain(author -> database.session(_ -> log.at(
                                namespace,
                                runs.stream().map(Reference::revision).toList())
                        .chain(events -> store(namespace, copies(runs, events, Listener.view(author))))))
                .map(stored -> stored > 0);
    }

    /** The runs of one version of a listener, which has one run for an event at most. */
    private static Uni<List<Reference>> oldest(String namespace) {
        return new Sql(namespace, PAGE_SIZE)
                .rows("""
                SELECT runs.* FROM (
                    SELECT listener, listener_uuid FROM run_queue
                    WHERE namespace = $1 AND event_revision IS NOT NULL ORDER BY id LIMIT 1) oldest,
                LATERAL (
                    SELECT id, listener, event_revision FROM run_queue
                    WHERE namespace = $1 AND event_revision IS NOT NULL AND listener = oldest.listener
                        AND NOT (SELECT enabled FROM property_live WHERE uuid = oldest.listener_uuid AND namespace = $1)
                    ORDER BY id LIMIT $2) runs
                """, row -> new Reference(row.number(0), row.number(1), row.number(2)));
    }

    private static List<Copy> copies(List<Reference> runs, List<Event> events, EventView view) {
        Map<Long, Long> runByRevision = runs.stream().collect(Collectors.toMap(Reference::revision, Reference::run));
        return events.stream()
                .map(event -> {
                    Optional<Event> heard = view.of(event);
                    return new Copy(
                            requireNonNull(runByRevision.get(event.revision())), heard.orElse(event), heard.isEmpty());
                })
                .toList();
    }

    /** A run that is being changed just now is passed over. */
    private static Uni<Integer> store(String namespace, List<Copy> copies) {
        Sql sql = new Sql(namespace, copies.stream().map(Copy::run).toArray(Long[]::new));
        return sql.execute("""
                UPDATE run_queue q SET event = given.event, denied = given.denied, event_revision = NULL FROM %s
                WHERE namespace = $1 AND q.id = given.id AND q.id = ANY(ARRAY(
                    SELECT id FROM run_queue WHERE namespace = $1 AND id = ANY($2) FOR UPDATE SKIP LOCKED))
                """.formatted(COPIES.table(sql, copies)));
    }
}
