package io.propstore.trigger;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.propstore.access.Caller;
import io.propstore.access.Users;
import io.propstore.concurrent.Unis;
import io.propstore.event.Event;
import io.propstore.event.EventView;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Pipeline;
import io.propstore.pipeline.Pipelines;
import io.propstore.problem.Problem;
import io.propstore.property.Envelope;
import io.propstore.trigger.DispatchRepository.Match;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out which runs a stretch of the log starts, following the changes that it makes to the listeners themselves. */
@Singleton
class Planner {
    /** A plan ends with the event that brings it past so many runs. */
    private static final int MATCHES = 4096;

    private final Pipelines pipelines;
    private final ListenerRepository listeners;
    private final QueueRepository queue;
    private final Users users;

    Planner(Pipelines pipelines, ListenerRepository listeners, QueueRepository queue, Users users) {
        this.queue = queue;
        this.pipelines = pipelines;
        this.listeners = listeners;
        this.users = users;
    }

    /** Leaves the index as it is after the plan's last event. */
    Uni<Plan> plan(List<Event> events, ListenerIndex index) {
        boolean parses = events.stream().anyMatch(event -> event.subject().pipeline());
        Uni<Plan> plan = parses ? Unis.onWorker(() -> match(events, index)) : Unis.of(match(events, index));
        return plan.chain(this::withoutUnreadable);
    }

    /** A listener sees neither the write that saves it nor the one that changes or removes it. */
    private Plan match(List<Event> events, ListenerIndex index) {
        List<Match> matches = new ArrayList<>();
        List<Supplier<Uni<?>>> updates = new ArrayList<>();
        int count = 0;
        while (count < events.size() && matches.size() < MATCHES) {
            Event event = events.get(count++);
            Optional<Listener> before = event.subject().pipeline()
                    ? index.remove(requireNonNull(event.subject().uuid()))
                    : Optional.empty();
            index.matching(event).forEach(listener -> matches.add(new Match(listener, event, false)));
            if (event.subject().pipeline()) {
                follow(event, before, index).ifPresent(updates::add);
                UUID uuid = requireNonNull(event.subject().uuid());
                boolean deleted = event.key().equals(Event.DELETED);
                if (deleted || (before.isPresent() && !index.contains(uuid))) {
                    updates.add(() -> queue.endForcing(event.namespace(), uuid, event.timestamp()));
                }
                if (deleted) {
                    updates.add(() -> queue.makeDue(event.namespace(), uuid));
                }
            }
        }
        return new Plan(count, matches, updates);
    }

    /** Adds the version that an event saves, and answers the statement that stores what has changed. */
    private Optional<Supplier<Uni<?>>> follow(Event event, Optional<Listener> before, ListenerIndex index) {
        PropertyPath path = requireNonNull(event.subject().path());
        if (event.key().equals(Event.MOVED)) {
            return before.map(listener -> add(listener.movedTo(path, event.revision()), null, null, index));
        }
        return Envelope.in(event.payload().tree().path("target"))
                .filter(envelope -> Boolean.TRUE.equals(envelope.enabled()))
                .flatMap(envelope -> savedIfValid(event, envelope, index))
                .or(() -> before.map(listener -> () -> listeners.retire(event.namespace(), listener.uuid())));
    }

    private Optional<Supplier<Uni<?>>> saved(Event event, Envelope envelope, Pipeline pipeline, ListenerIndex index) {
        if (pipeline.listen().isEmpty() && pipeline.schedule().isEmpty()) {
            return Optional.empty();
        }
        String namespace = event.namespace();
        Caller author = users.author(requireNonNull(envelope.author()), namespace)
                .await()
                .indefinitely();
        Listener listener = new Listener(
                event.revision(),
                envelope.uuid(),
                requireNonNull(event.subject().path()),
                requireNonNull(envelope.author()),
                envelope.toAttributes(namespace).expiry(envelope.created()),
                pipeline.listen()
                        .map(listen -> PathPattern.parse(listen.key(), namespace))
                        .orElse(null),
                pipeline.listen()
                        .map(listen -> PathPattern.parse(listen.path().orElse("**"), namespace))
                        .filter(pattern -> pattern.namespace().equals(namespace))
                        .orElse(null),
                ReadScope.of(author, Listener.COMMAND));
        return Optional.of(add(listener, pipeline.text(), Jobs.nextFire(pipeline, event.timestamp()), index));
    }

    private Supplier<Uni<?>> add(
            Listener listener, @Nullable String text, @Nullable Long nextFire, ListenerIndex index) {
        index.add(listener);
        return () -> listeners.add(listener, text, nextFire);
    }

    /** A text was valid when it was saved, but a limit may have been lowered since. That must not stop all others. */
    private Optional<Supplier<Uni<?>>> savedIfValid(Event event, Envelope envelope, ListenerIndex index) {
        try {
            return Optional.ofNullable(envelope.value())
                    .map(pipelines::parse)
                    .flatMap(pipeline -> saved(event, envelope, pipeline, index));
        } catch (RuntimeException e) {
            if (e instanceof Problem problem && problem.code().isTemporary()) {
                throw e;
            }
            Log.warnf(
                    e instanceof Problem ? null : e,
                    "%s neither listens nor fires: %s",
                    Problem.quote(envelope.path()),
                    e.getMessage());
            return Optional.empty();
        }
    }

    /** Drops the events that an author could never read. One that the author has lost becomes a run that says so. */
    private Uni<Plan> withoutUnreadable(Plan plan) {
        Map<Long, Function<Match, Optional<Match>>> filters = new HashMap<>();
        return Unis.each(plan.matches(), match -> {
                    Listener listener = match.listener();
                    return filters.containsKey(listener.revision())
                            ? Unis.done()
                            : users.author(listener.author(), match.event().namespace())
                                    .invoke(author -> filters.put(listener.revision(), filter(listener, author)));
                })
                .map(_ -> new Plan(
                        plan.events(),
                        plan.matches().stream()
                                .flatMap(match ->
                                        requireNonNull(
                                                filters.get(match.listener().revision()))
                                                .apply(match)
                                                .stream())
                                .toList(),
                        plan.updates()));
    }

    private static Function<Match, Optional<Match>> filter(Listener listener, Caller author) {
        EventView view = Listener.view(author);
        Supplier<Predicate<Event>> lost = Suppliers.memoize(() -> listener.lostEvents(author));
        return match -> view.of(match.event()).isPresent()
                ? Optional.of(match)
                : Optional.of(match.event()).filter(lost.get()).map(event -> new Match(listener, event, true));
    }
}
