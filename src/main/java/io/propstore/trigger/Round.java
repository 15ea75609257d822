package io.propstore.trigger;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.propstore.access.Caller;
import io.propstore.access.Users;
import io.propstore.concurrent.Unis;
import io.propstore.event.Event;
import io.propstore.event.EventLog;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Workers;
import io.propstore.property.Transaction;
import io.propstore.trigger.Fate.Baggage;
import io.propstore.trigger.ListenerRepository.State;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The runs that share one transaction: which they are, in what order they go, and what becomes of each. */
final class Round {
    /** A round that has run for this long commits, so that writes do not wait behind it. */
    private static final long RUNNING_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private static final long BAGGAGE_SIZE = 4 << 20;

    /** What all rounds work with. */
    @Singleton
    record Shared(
            QueueRepository queue,
            EventLog log,
            ListenerTexts listeners,
            ListenerRepository versions,
            Users users,
            Workers workers,
            Attempt.Shared attempts) {}

    /**
     * @param limit on fresh runs, and on due ones
     * @param called runs whose call has ended, with the execution that holds the result
     * @param fatal the run that the database would not let commit, if one is known
     */
    record Order(int limit, Map<Run.Turn, Resumed> called, Calls.Slots slots, OptionalLong fatal) {}

    private final Shared shared;
    private final Transaction transaction;
    private final Order order;
    private final String namespace;
    private final long cancellations;
    private final Map<Long, Event> events = new HashMap<>();
    private final Map<Long, ListenerRepository.Saved> listeners = new HashMap<>();
    private final Map<String, Caller> authors = new HashMap<>();
    private final Set<Long> left = new HashSet<>();
    private final Set<Run.Lane> stalled = new HashSet<>();
    private final Multiset<UUID> calling = HashMultiset.create();
    private List<Run> runs = List.of();
    private Map<UUID, State> states = Map.of();
    private Map<Long, List<Long>> heldBefore = Map.of();

    Round(Shared shared, Transaction transaction, Order order) {
        this.shared = shared;
        this.transaction = transaction;
        this.order = order;
        this.namespace = transaction.namespace();
        this.cancellations = shared.queue().cancellations();
    }

    /** Makes the runs, and stores their fates with their changes. */
    Uni<List<Fate>> play() {
        return transaction
                .read(namespace, this::load)
                .chain(() -> runs.isEmpty()
                        ? Unis.of(List.<Fate>of())
                        : shared.workers()
                                .forCommits(this::makeAll)
                                .chain(this::withCancellations)
                                .call(fates ->
                                        transaction.beside(() -> shared.queue().record(namespace, fates))));
    }

    /** The runs that it has taken on. */
    List<Run> runs() {
        return runs;
    }

    private Uni<Void> load() {
        return shared.queue()
                .next(
                        namespace,
                        order.limit(),
                        order.called().keySet(),
                        order.slots().wanted())
                .chain(next -> {
                    runs = order.limit() == 1 && !next.isEmpty() ? next.subList(0, 1) : next;
                    return runs.isEmpty() ? Unis.done() : loadSurroundings();
                });
    }

    private Uni<Void> loadSurroundings() {
        List<Long> revisions = runs.stream()
                .flatMap(run -> run.eventRevision().stream())
                .distinct()
                .toList();
        return shared.queue()
                .heldBefore(namespace, runs)
                .invoke(found -> heldBefore = found)
                .chain(() -> shared.versions()
                        .states(namespace, runs.stream().map(Run::listenerUuid).collect(Collectors.toSet())))
                .invoke(found -> states = found)
                .chain(() -> shared.log().at(namespace, revisions))
                .invoke(found -> found.forEach(event -> events.put(event.revision(), event)))
                .replaceWithVoid();
    }

    /** Whether one of the runs may have cancelled others of this round, or itself. */
    private boolean mayHaveCancelled() {
        return shared.queue().cancellations() != cancellations;
    }

    private Uni<List<Fate>> withCancellations(List<Fate> fates) {
        return mayHaveCancelled()
                ? transaction.read(namespace, () -> shared.queue().afterCancellations(namespace, fates))
                : Unis.of(fates);
    }

    private List<Fate> makeAll() {
        Map<Long, Attempt> prepared = prepareFresh();
        List<Fate> fates = new ArrayList<>();
        long start = System.nanoTime();
        long baggage = 0;
        for (Run run : runs) {
            boolean enough =
                    transaction.isFull() || baggage > BAGGAGE_SIZE || System.nanoTime() - start > RUNNING_NANOS;
            if (!fates.isEmpty() && (enough || lacksEvent(run) || mayHaveCancelled())) {
                break;
            }
            Fate fate = withoutTrying(run).orElseGet(() -> make(run, prepared.get(run.id())));
            if (fate.leavesQueue()) {
                left.add(run.id());
            } else {
                stalled.addAll(run.lanes());
            }
            baggage += fate.baggage().size();
            fates.add(fate);
        }
        return fates;
    }

    /** Loads in one query what the fresh runs are likely to use. */
    private Map<Long, Attempt> prepareFresh() {
        Map<Long, Attempt> prepared = new HashMap<>();
        List<PropertyPath> paths = new ArrayList<>();
        long start = System.nanoTime();
        for (Run run : runs) {
            if (!run.held()
                    && withoutTrying(run).isEmpty()
                    && !lacksEvent(run)
                    && System.nanoTime() - start < RUNNING_NANOS) {
                Attempt attempt = attempt(run);
                prepared.put(run.id(), attempt);
                paths.addAll(attempt.likelyPaths());
            }
        }
        transaction.prefetch(paths).await().indefinitely();
        return prepared;
    }

    /**
     * The fate of a run that is not to be tried now. A deleted listener still hears the events from before its deletion,
     * and loses only the runs that have had to wait. A run whose call has ended always takes in the result.
     */
    private Optional<Fate> withoutTrying(Run run) {
        if (order.called().containsKey(run.currentTurn())) {
            return Optional.empty();
        }
        if (state(run) == State.DELETED && run.held()) {
            return Optional.of(new Fate.Cancelled(run));
        }
        if (mustWait(run)) {
            return Optional.of(new Fate.Blocked(run));
        }
        boolean queued = state(run) == State.DISABLED
                || order.slots().slow().contains(run.listenerUuid())
                || (run.queued() && !hasFreeSlot(run));
        return queued ? Optional.of(new Fate.Queued(run)) : Optional.empty();
    }

    private State state(Run run) {
        return run.forced() ? State.ENABLED : requireNonNull(states.get(run.listenerUuid()));
    }

    private boolean hasFreeSlot(Run run) {
        return calling.count(run.listenerUuid()) < order.slots().free(run.listenerUuid());
    }

    private boolean mustWait(Run run) {
        return !left.containsAll(heldBefore.getOrDefault(run.id(), List.of()))
                || run.lanes().stream().anyMatch(stalled::contains);
    }

    /** Whether its event did not fit into the page that was loaded. */
    private boolean lacksEvent(Run run) {
        return run.eventRevision()
                .filter(revision -> !events.containsKey(revision))
                .isPresent();
    }

    private Fate make(Run run, @Nullable Attempt prepared) {
        Attempt attempt = prepared == null ? attempt(run) : prepared;
        if (order.fatal().equals(OptionalLong.of(run.id()))) {
            return attempt.abandon("The run could not be committed. The service's log tells why.");
        }
        Fate fate = attempt.make();
        if (fate instanceof Fate.Held held
                && held.waitsFor() instanceof Wait.Lease lease
                && lease.kind() == Wait.Kind.CALL) {
            if (state(run) != State.ENABLED || !hasFreeSlot(run)) {
                return new Fate.Held(run, held.progress(), new Wait.Slot(), held.baggage());
            }
            calling.add(run.listenerUuid());
        }
        return fate;
    }

    private Attempt attempt(Run run) {
        ListenerRepository.Saved saved = listeners.computeIfAbsent(
                run.listener(), revision -> shared.listeners().get(transaction, revision));
        Caller author = authors.computeIfAbsent(
                saved.listener().author(),
                name -> shared.users().author(name, namespace).await().indefinitely());
        Optional<Event> event = run.eventRevision().map(this::event);
        Optional<Event> heard = event.flatMap(Listener.view(author)::of);
        Baggage baggage = (run.progress().wasSeen() || run.carriedEvent().isPresent())
                ? transaction
                        .read(namespace, () -> shared.queue().baggage(namespace, run))
                        .await()
                        .indefinitely()
                : Baggage.NONE;
        boolean denied =
                run.carriedEvent().map(cause -> cause.isDeniedTo(author)).orElse(event.isPresent() && heard.isEmpty());
        Optional<Resumed> resumed = Optional.ofNullable(order.called().get(run.currentTurn()));
        return new Attempt(
                shared.attempts(),
                transaction,
                new Attempt.Start(run, saved, author, denied ? event : heard, denied, baggage, resumed));
    }

    private Event event(long revision) {
        return events.computeIfAbsent(
                revision,
                missing -> transaction
                        .read(namespace, () -> shared.log().at(namespace, List.of(missing)))
                        .await()
                        .indefinitely()
                        .get(0));
    }
}
