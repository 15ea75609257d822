package io.propstore.messaging;

import io.micrometer.core.instrument.Counter;
import io.propstore.concurrent.Pump;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.event.Event;
import io.propstore.event.EventLog;
import io.propstore.event.EventView;
import io.propstore.event.Heads;
import io.propstore.telemetry.Tracing;
import io.propstore.trigger.Triggers;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Publishes one namespace's log in order, at least once.
 *
 * <p>The lease only spares the broker duplicates. Every relay starts at a revision that was delivered and skips none, so
 * first deliveries stay in order even if two overlap. A replica that cannot reach the broker leaves the lease to others.
 */
final class Relay {
    private static final int PAGE_SIZE = 1024;
    private static final Duration LEASE = Duration.ofSeconds(3);

    /** The rest after a page that reached the head, so that a steady trickle of commits shares the broker's disk syncs. */
    private static final long REST_MILLIS = 2;

    /** For so long after an event that a listener wants it does not rest, since the next run would wait for that. */
    private static final long HURRY_NANOS = Duration.ofMillis(100).toNanos();

    /** What the relays of one replica share. */
    record Shared(
            UUID replica,
            Vertx vertx,
            Database database,
            RelayRepository cursors,
            EventLog log,
            Heads heads,
            Broker broker,
            Triggers triggers,
            TriggerChannel channel,
            Tracing tracing,
            Counter taken) {}

    private final String namespace;
    private final Shared shared;
    private final Pump pump;
    private volatile long published;
    private volatile boolean ticked = true;
    private volatile boolean stopped;
    private long saved = -1;
    private long dispatched;
    private boolean holdsLease;
    private boolean behind;
    private long leaseEnd = System.nanoTime();
    private long lastWanted = System.nanoTime() - HURRY_NANOS;

    /** After a refusal it starts again with one event at a time, so that none passes another that is refused. */
    private int pageSize = 1;

    Relay(String namespace, Shared shared) {
        this.namespace = namespace;
        this.shared = shared;
        this.pump = new Pump(shared.vertx(), "The relay of " + namespace, this::step);
    }

    void headMoved() {
        pump.wake();
    }

    /** Has it save its cursor, renew its lease and see whether the triggers have kept up. */
    void tick() {
        ticked = true;
        pump.wake();
    }

    /** The events that are not known to have reached the broker. */
    long backlog() {
        return Math.max(0, shared.heads().revision(namespace) - published);
    }

    /** Saves the cursor and gives up the lease. */
    Uni<Void> stop() {
        stopped = true;
        pump.stop();
        return claim(Duration.ZERO);
    }

    private Uni<Boolean> step() {
        if (!ticked) {
            return publish();
        }
        ticked = false;
        Duration lease = shared.broker().isConnected() ? LEASE : Duration.ZERO;
        Uni<Void> claimed = backlog() > 0 || saved < published ? claim(lease) : Unis.done();
        return claimed.chain(this::announceAgain).chain(this::publish);
    }

    private Uni<Boolean> publish() {
        if (backlog() == 0) {
            return Unis.of(false);
        }
        if (System.nanoTime() - leaseEnd < 0) {
            return publishPage();
        }
        return shared.broker().link().whenOpen().chain(() -> claim(LEASE)).chain(this::publishPage);
    }

    /** Whether it got the lease or not, the answer stands for as long as a lease does, or until the next tick. */
    private Uni<Void> claim(Duration lease) {
        long asked = System.nanoTime();
        return shared.database()
                .session(session ->
                        shared.cursors().claim(namespace, published, shared.replica(), stopped ? Duration.ZERO : lease))
                .invoke(claim -> {
                    saved = claim.revision();
                    shared.heads().advance(namespace, saved);
                    published = Math.max(published, saved);
                    holdsLease = claim.held();
                    leaseEnd = asked + lease.toNanos();
                })
                .replaceWithVoid();
    }

    private Uni<Boolean> publishPage() {
        if (!holdsLease) {
            return Unis.of(false);
        }
        long head = shared.heads().revision(namespace);
        int size = pageSize;
        pageSize = 1;
        return shared.log()
                .after(EventView.everything(namespace), published, size)
                .chain(page -> {
                    List<Event> events = page.events();
                    behind = page.reached() < head;
                    Announcement announcement =
                            shared.triggers().mayWant(events) ? new Announcement(namespace, page.reached()) : null;
                    lastWanted = announcement == null ? lastWanted : System.nanoTime();
                    Uni<Integer> sending = shared.broker().link().send(events, announcement);
                    return PublishSpans.around(shared.tracing(), events, sending)
                            .map(taken -> {
                                long before = published;
                                published = page.reachedAfter(taken);
                                shared.taken().increment(taken);
                                pageSize = taken == events.size() ? Math.min(PAGE_SIZE, 4 * size) : 1;
                                return published > before;
                            });
                })
                .call(this::rest);
    }

    private Uni<Void> rest() {
        return behind || System.nanoTime() - lastWanted < HURRY_NANOS
                ? Unis.done()
                : Unis.after(shared.vertx(), REST_MILLIS);
    }

    private Uni<Void> announceAgain() {
        if (dispatched >= published) {
            return Unis.done();
        }
        return shared.triggers()
                .dispatched(namespace)
                .invoke(revision -> dispatched = revision)
                .call(() -> dispatched < published
                        ? shared.broker()
                                .link()
                                .send(List.of(), new Announcement(namespace, published))
                                .invoke(shared.channel()::expectAnnouncement)
                        : Unis.done())
                .replaceWithVoid();
    }
}
