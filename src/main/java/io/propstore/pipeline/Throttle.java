package io.propstore.pipeline;

import io.propstore.expression.Budget;
import io.vertx.core.Context;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Makes a segment on a snapshot leave two thirds of its processor to others while they write. It runs at each check of the time. */
final class Throttle implements Consumer<Budget> {
    private static final Duration WORK = Duration.ofMillis(5);
    private static final Duration PAUSE = Duration.ofMillis(10);

    private final LongSupplier writes;
    private long writesSeen;
    private long sliceEnd = System.nanoTime() + WORK.toNanos();

    /** @param writes counts the writes of this replica */
    Throttle(LongSupplier writes) {
        this.writes = writes;
        this.writesSeen = writes.getAsLong();
    }

    @Override
    public void accept(Budget budget) {
        if (System.nanoTime() - sliceEnd < 0 || Context.isOnEventLoopThread()) {
            return;
        }
        long count = writes.getAsLong();
        if (count != writesSeen) {
            budget.pause(PAUSE);
        }
        writesSeen = count;
        sliceEnd = System.nanoTime() + WORK.toNanos();
    }
}
