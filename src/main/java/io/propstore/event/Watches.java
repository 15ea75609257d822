package io.propstore.event;

import io.propstore.concurrent.Batcher;
import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs the watches. They take turns, a few at a time, so that a thousand of them do not crowd the writers off the event
 * loops; a turn never waits for a reader.
 */
@Singleton
public class Watches {
    private static final int TURNS_AT_ONCE = 16;
    private static final long TICK_MILLIS = 500;
    private static final Duration QUIET_AT_MOST = Duration.ofSeconds(15);

    /** A watch that is further behind will need the database, and queues apart from those that keep up. */
    private static final long FAR_BEHIND = 4096;

    private final Map<String, WatchGroup> groups = new ConcurrentHashMap<>();
    private final Vertx vertx;
    private final EventLog log;
    private final Heads heads;
    private final Batcher<Watch> keepingUp;
    private final Batcher<Watch> catchingUp;
    private volatile boolean draining;

    Watches(Vertx vertx, EventLog log, Heads heads) {
        this.vertx = vertx;
        this.log = log;
        this.heads = heads;
        this.keepingUp = new Batcher<>(vertx, "Watching", TURNS_AT_ONCE, Integer.MAX_VALUE, this::takeTurns);
        this.catchingUp = new Batcher<>(vertx, "Watching", 1, Integer.MAX_VALUE, this::takeTurns);
        heads.follow(namespace -> Optional.ofNullable(groups.get(namespace)).ifPresent(WatchGroup::headMoved));
        vertx.setPeriodic(TICK_MILLIS, tick -> groups.values().forEach(WatchGroup::wakeAll));
    }

    /** Runs a watch until this is cancelled, or until the watch cannot go on without skipping an event. */
    public Uni<Void> run(Watch watch) {
        WatchGroup group = groups.computeIfAbsent(
                watch.pattern().namespace(), namespace -> new WatchGroup(namespace, vertx, log, heads, this::schedule));
        return Uni.createFrom()
                .<Void>emitter(end -> {
                    group.add(watch, end);
                    if (draining) {
                        watch.fail(stopping());
                    }
                })
                .onTermination()
                .invoke(() -> group.remove(watch));
    }

    /** The stop waits for open requests, and a watch would never end by itself. */
    void drain(@Observes ShutdownDelayInitiatedEvent event) {
        draining = true;
        groups.values().forEach(group -> group.failAll(stopping()));
    }

    private static Problem stopping() {
        return ErrorCode.UNAVAILABLE.problem("This replica is stopping. Watch again after the last revision you got.");
    }

    private void schedule(Watch watch) {
        (watch.backlog() > FAR_BEHIND ? catchingUp : keepingUp).submit(watch);
    }

    private Uni<List<Watch>> takeTurns(List<Watch> watches) {
        return Unis.each(
                        watches,
                        watch -> watch.read(log)
                                .invoke(events -> watch.deliver(events, QUIET_AT_MOST)
                                        .subscribe()
                                        .with(done -> endTurn(watch), watch::fail))
                                .onFailure()
                                .recoverWithItem(failure -> failed(watch, failure)))
                .replaceWith(List.of());
    }

    private void endTurn(Watch watch) {
        if (watch.rest()) {
            schedule(watch);
        }
    }

    /** A watch outlasts an outage of the database. */
    private List<Event> failed(Watch watch, Throwable failure) {
        if (failure instanceof Problem problem && problem.code().isTemporary()) {
            vertx.setTimer(
                    TICK_MILLIS,
                    timer -> watch.deliver(List.of(), Duration.ZERO)
                            .subscribe()
                            .with(done -> endTurn(watch), watch::fail));
        } else {
            watch.fail(failure);
        }
        return List.of();
    }
}
