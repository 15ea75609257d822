package io.propstore.pipeline;

import io.propstore.expression.Budget;
import io.propstore.property.Transaction;
import io.vertx.core.Context;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Ends a segment that has used up its time slice at the head, so that others can pass. It runs at each check of the time. */
final class Preemption implements Consumer<Budget> {
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    /** Unwinds the segment. No step can catch it. */
    static final class Signal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Signal() {
            super("The segment was preempted", null, false, false);
        }
    }

    private final Transaction transaction;
    private final boolean background;
    private long sliceEnd = System.nanoTime() + SLICE_NANOS;

    /** @param background whether no client waits for the run, so that it yields even if nobody is known to wait */
    Preemption(Transaction transaction, boolean background) {
        this.transaction = transaction;
        this.background = background;
    }

    /** A segment that could not run without the head keeps it, since it would only have to start again. */
    @Override
    public void accept(Budget budget) {
        if (System.nanoTime() - sliceEnd < 0 || transaction.hasQueriedChanges() || Context.isOnEventLoopThread()) {
            return;
        }
        if (background || transaction.isInTheWay().await().indefinitely()) {
            throw new Signal();
        }
        sliceEnd = System.nanoTime() + SLICE_NANOS;
    }
}
