package io.propstore.event;

import io.propstore.concurrent.Pump;
import io.propstore.concurrent.Unis;
import io.propstore.path.PatternIndex;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Reads one namespace's log once for all its watches, and tells only those whose pattern an event matches. */
final class WatchGroup {
    private static final int PAGE_SIZE = 1024;

    private final String namespace;
    private final EventLog log;
    private final Heads heads;
    private final Consumer<Watch> schedule;
    private final Pump pump;
    private final Set<Watch> watches = new HashSet<>();
    private final PatternIndex<Watch> byPattern = new PatternIndex<>();
    private long position;

    WatchGroup(String namespace, Vertx vertx, EventLog log, Heads heads, Consumer<Watch> schedule) {
        this.namespace = namespace;
        this.log = log;
        this.heads = heads;
        this.schedule = schedule;
        this.pump = new Pump(vertx, "Watching", this::follow);
    }

    synchronized void add(Watch watch, UniEmitter<? super Void> end) {
        if (watches.isEmpty()) {
            position = Math.max(position, heads.revision(namespace));
        }
        watches.add(watch);
        byPattern.add(watch.pattern(), watch);
        watch.start(position, end);
        schedule.accept(watch);
        pump.wake();
    }

    synchronized void remove(Watch watch) {
        watches.remove(watch);
        byPattern.remove(watch.pattern(), watch);
    }

    synchronized void headMoved() {
        if (!watches.isEmpty()) {
            pump.wake();
        }
    }

    /** Gives every watch a turn, in which it checks its reader's rights and shows a sign of life if one is due. */
    synchronized void wakeAll() {
        watches.forEach(watch -> watch.toldUpTo(position));
        watches.stream().filter(Watch::wake).forEach(schedule);
    }

    private synchronized Uni<Boolean> follow() {
        if (watches.isEmpty()) {
            return Unis.of(false);
        }
        return log.after(EventView.everything(namespace), position, PAGE_SIZE)
                .map(this::tell)
                .onFailure(failure ->
                        failure instanceof Problem problem && !problem.code().isTemporary())
                .recoverWithItem(this::failAll);
    }

    private synchronized boolean tell(EventPage page) {
        for (Event event : page.events()) {
            Consumer<Watch> notice = watch -> {
                if (watch.notice(event.revision())) {
                    schedule.accept(watch);
                }
            };
            event.subject().forEachMatch(byPattern, notice);
        }
        position = Math.max(position, page.reached());
        return position < heads.revision(namespace);
    }

    synchronized boolean failAll(Throwable failure) {
        List.copyOf(watches).forEach(watch -> watch.fail(failure));
        return false;
    }
}
