package io.propstore.property;

import static java.util.Objects.requireNonNull;

import io.propstore.concurrent.Unis;
import io.propstore.event.Event;
import io.propstore.event.EventRepository;
import io.propstore.event.Subject;
import io.propstore.path.PropertyPath;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Properties as they were. It works back from the present, so a state stays reachable for as long as the event that
 * replaced it is kept, however old the state is. Every method runs in a session and checks no rights.
 */
@Singleton
public class Past {
    /** A property's latest event, and its row if it still has one. */
    public record Latest(long revision, Optional<Property> row) {}

    private final PropertyRepository properties;
    private final EventRepository events;

    Past(PropertyRepository properties, EventRepository events) {
        this.properties = properties;
        this.events = events;
    }

    public Uni<Optional<Latest>> latest(String namespace, UUID uuid) {
        return properties
                .withUuid(namespace, uuid, true)
                .chain(row -> row.isPresent()
                        ? Unis.of(Optional.of(new Latest(row.get().revision(), row)))
                        : events.lastOf(namespace, uuid).map(last -> last.map(revision -> new Latest(revision, row))));
    }

    /** The property that is at a path, or else the last that was. */
    public Uni<Optional<UUID>> lastAt(PropertyPath path) {
        return present(path).chain(present -> present.isPresent() ? Unis.of(present) : events.leaver(path, null));
    }

    /** What was at a path once a revision had committed. */
    public Uni<Optional<Envelope>> at(PropertyPath path, long revision) {
        return events.leaver(path, revision)
                .chain(leaver -> leaver.isPresent() ? Unis.of(leaver) : present(path))
                .chain(uuid -> uuid.isEmpty()
                        ? Unis.of(Optional.<Envelope>empty())
                        : of(path.namespace(), uuid.get(), revision))
                .map(found -> found.filter(envelope -> envelope.path().equals(path.toString())));
    }

    /** A property once a revision had committed; empty if it did not exist then, or if that can no longer be told. */
    public Uni<Optional<Envelope>> of(String namespace, UUID uuid, long revision) {
        return latest(namespace, uuid).chain(latest -> {
            Optional<Envelope> present =
                    latest.flatMap(Latest::row).filter(row -> !row.isTrashed()).map(Property::envelope);
            if (latest.isEmpty() || latest.get().revision() <= revision) {
                return Unis.of(present);
            }
            return events.firstChangesAfter(namespace, latest.get().revision(), revision)
                    .chain(revisions -> load(namespace, revisions))
                    .map(changes -> before(changes, present, revision));
        });
    }

    private Uni<List<Event>> load(String namespace, List<Long> revisions) {
        List<Event> loaded = new ArrayList<>();
        return Unis.each(
                        revisions,
                        revision -> events.at(namespace, List.of(revision)).invoke(loaded::addAll))
                .replaceWith(loaded);
    }

    /** A move's event holds only paths, so the rest comes from the first other change, or from the present. */
    private static Optional<Envelope> before(List<Event> changes, Optional<Envelope> present, long revision) {
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        Event first = changes.get(0);
        Subject subject = first.subject();
        if (subject.previous() > revision || first.key().equals(Event.PURGED)) {
            return Optional.empty();
        }
        Optional<Envelope> content = changes.stream()
                .filter(change -> !change.key().equals(Event.MOVED))
                .findFirst()
                .map(change -> Envelope.in(change.payload().tree().path("origin")))
                .orElse(present);
        return first.key().equals(Event.MOVED)
                ? content.map(envelope -> envelope.placed(requireNonNull(subject.vacated()), subject.previous()))
                : content;
    }

    private Uni<Optional<UUID>> present(PropertyPath path) {
        return properties
                .at(path.namespace(), List.of(path.local()), true)
                .map(found -> requireNonNull(found.get(path.local())).map(Property::uuid));
    }
}
