package io.propstore.trigger;

import io.propstore.concurrent.Pump;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.event.Event;
import io.propstore.event.EventLog;
import io.propstore.event.EventPage;
import io.propstore.event.EventView;
import io.propstore.trigger.DispatchRepository.Cursor;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns one namespace's log into runs, as far as the broker has announced it. Replicas may all try: the cursor moves only
 * from where each expects it, in the commit that queues the runs, so no event is dispatched twice.
 */
final class Dispatcher {
    private static final int PAGE_SIZE = 1024;

    /** Progress that queued nothing is saved only so often, since losing it costs no more than reading the log again. */
    private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** What the dispatchers of one replica share. */
    @Singleton
    record Shared(
            Vertx vertx,
            Database database,
            EventLog log,
            DispatchRepository cursors,
            ListenerRepository listeners,
            Planner planner,
            Runners runners) {}

    /** The stored cursor, and the listeners as they are there and at any later position that was reached without a change. */
    private record State(Cursor saved, long position, ListenerIndex index) {}

    private final String namespace;
    private final Shared shared;
    private final Pump pump;
    private final AtomicLong announced = new AtomicLong();
    private volatile @Nullable State state;
    private volatile long unsettledUpTo;
    private long lastSave = System.nanoTime();

    Dispatcher(String namespace, Shared shared) {
        this.namespace = namespace;
        this.shared = shared;
        this.pump = new Pump(shared.vertx(), "Dispatching in " + namespace, this::step);
    }

    void dispatchUpTo(long revision) {
        announced.accumulateAndGet(revision, Math::max);
        pump.wake();
    }

    void stop() {
        pump.stop();
    }

    /** A guess, which spares announcing events that start nothing. A wrong one only delays a run to the next announcement. */
    boolean mayWant(List<Event> events) {
        State known = state;
        for (Event event : events) {
            if (event.subject().pipeline()) {
                unsettledUpTo = event.revision();
            }
        }
        return known == null
                || known.position() < unsettledUpTo
                || events.stream()
                        .anyMatch(event -> !known.index().matching(event).isEmpty());
    }

    private Uni<Boolean> step() {
        State known = state;
        if (known == null) {
            return load(null).chain(this::step);
        }
        int due = (int) Math.min(PAGE_SIZE, announced.get() - known.position());
        Uni<EventPage> next = due <= 0
                ? Unis.of(new EventPage(List.of(), known.position()))
                : shared.log().after(EventView.everything(namespace), known.position(), due);
        return next.chain(page -> shared.planner()
                        .plan(page.events(), known.index())
                        .chain(plan -> carryOut(plan, known, page.reachedAfter(plan.events()))))
                .onFailure()
                .invoke(() -> state = null);
    }

    private Uni<Boolean> carryOut(Plan plan, State known, long position) {
        boolean saveDue = position > known.saved().revision() && System.nanoTime() - lastSave > SAVE_NANOS;
        if (plan.isEmpty() && !saveDue) {
            state = new State(known.saved(), position, known.index());
            return Unis.of(position > known.position());
        }
        Cursor next =
                new Cursor(position, plan.updates().isEmpty() ? known.saved().listeners() : position);
        lastSave = System.nanoTime();
        return commit(plan, known.saved(), next).chain(committed -> {
            if (!committed) {
                return load(plan.updates().isEmpty() ? known : null).replaceWith(true);
            }
            state = new State(next, position, known.index());
            if (!plan.matches().isEmpty()) {
                shared.runners().wake(namespace);
            }
            return Unis.of(true);
        });
    }

    private Uni<Boolean> commit(Plan plan, Cursor from, Cursor to) {
        Supplier<Uni<Boolean>> advance = () -> shared.cursors().advance(namespace, from, to, plan.matches());
        return plan.updates().isEmpty()
                ? shared.database().session(session -> advance.get())
                : shared.database()
                        .transaction(session -> advance.get()
                                .call(moved -> moved ? Unis.each(plan.updates(), Supplier::get) : Unis.done()));
    }

    /** Reads the cursor, and the listeners unless those that it has are still right. */
    private Uni<State> load(@Nullable State known) {
        return shared.database()
                .snapshot(session -> shared.cursors().read(namespace).chain(cursor -> {
                    if (known != null && cursor.listeners() == known.saved().listeners()) {
                        return Unis.of(new State(cursor, Math.max(cursor.revision(), known.position()), known.index()));
                    }
                    return shared.listeners()
                            .current(namespace)
                            .map(all -> new State(cursor, cursor.revision(), new ListenerIndex(all)));
                }))
                .invoke(loaded -> state = loaded);
    }
}
