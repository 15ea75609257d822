package io.propstore.event;

import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** One reader's place in the log. It holds no events: a reader that falls behind reads them from the log later. */
public final class Watch {
    /** Takes the events in order, or none as a sign of life, and ends when it is ready for more. */
    @FunctionalInterface
    public interface Receiver {
        /** @param reached no event for the reader up to this revision is still to come */
        Uni<Void> take(List<Event> events, long reached);
    }

    private static final int PAGE_SIZE = 128;

    private final PathPattern pattern;
    private final Supplier<Uni<EventView>> view;
    private final Receiver receiver;
    private long position;
    private long dueUpTo;
    private long lastDelivery = System.nanoTime();
    private boolean busy = true;
    private UniEmitter<? super Void> end;

    /** @param view asked before each page for what the reader may see by now */
    @SuppressWarnings("NullAway.Init") // The end is set when the watch starts.
    public Watch(PathPattern pattern, long after, Supplier<Uni<EventView>> view, Receiver receiver) {
        this.pattern = pattern;
        this.position = after;
        this.view = view;
        this.receiver = receiver;
    }

    PathPattern pattern() {
        return pattern;
    }

    /** It is told of every matching event after the given revision; those up to there it has to look for. */
    synchronized void start(long toldAfter, UniEmitter<? super Void> onEnd) {
        dueUpTo = toldAfter;
        end = onEnd;
    }

    /** Notes a matching event. Answers whether the watch was at rest and now needs a turn. */
    synchronized boolean notice(long revision) {
        if (position >= dueUpTo) {
            position = Math.max(position, revision - 1);
        }
        dueUpTo = Math.max(dueUpTo, revision);
        return wake();
    }

    /** Notes that it was told of every matching event up to a revision, so that a quiet watch's position moves too. */
    synchronized void toldUpTo(long revision) {
        if (position >= dueUpTo) {
            position = Math.max(position, revision);
        }
    }

    /** Answers whether the watch was at rest and now needs a turn. */
    synchronized boolean wake() {
        boolean rested = !busy;
        busy = true;
        return rested;
    }

    /** Ends a turn. Answers whether it needs another. */
    synchronized boolean rest() {
        busy = position < dueUpTo;
        return busy;
    }

    synchronized long backlog() {
        return dueUpTo - position;
    }

    /** The next events, if any are due. */
    Uni<List<Event>> read(EventLog log) {
        return Uni.createFrom()
                .<EventView>deferred(view::get)
                .chain(seen -> backlog() <= 0
                        ? Unis.of(List.<Event>of())
                        : log.after(seen, position(), PAGE_SIZE).map(this::passed));
    }

    Uni<Void> deliver(List<Event> events, Duration quietAtMost) {
        long now = System.nanoTime();
        if (events.isEmpty() && now - lastDelivery < quietAtMost.toNanos()) {
            return Unis.done();
        }
        lastDelivery = now;
        return Uni.createFrom().<Void>deferred(() -> receiver.take(events, position()));
    }

    /** A watch that has ended gets no further turn, since it stays busy. */
    void fail(Throwable failure) {
        end.fail(failure);
    }

    private synchronized long position() {
        return position;
    }

    private synchronized List<Event> passed(EventPage page) {
        position = Math.max(position, page.reached());
        return page.events();
    }
}
