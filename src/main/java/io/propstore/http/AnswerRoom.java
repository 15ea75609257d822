package io.propstore.http;

import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.smallrye.mutiny.Uni;
import java.util.function.IntSupplier;

/**
 * The memory that one answer holds until its client has read it. Its size is known only once it is loaded. So a read
 * that finds no room drops what it has loaded, waits with empty hands, and is done again.
 */
final class AnswerRoom implements AutoCloseable {
    private static final int TINY = 16 << 10;
    private static final int SMALL = 256 << 10;

    /** Asks whoever can repeat the work to {@link #await} the size, and then to do so. */
    static final class Lacking extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final long size;

        private Lacking(long size) {
            super("No room for the answer", null, false, false);
            this.size = size;
        }
    }

    private final Capacity capacity;
    private final Quota.Lease small;
    private final Quota.Lease large;
    private volatile long lastSize;
    private volatile boolean reserved;

    AnswerRoom(Capacity capacity, Quota.Holder holder) {
        this.capacity = capacity;
        small = capacity.smallAnswers.lease(holder);
        large = capacity.largeAnswers.lease(holder);
    }

    static boolean isTiny(long size) {
        return size <= TINY;
    }

    /** Takes room, or throws {@link Lacking}. After a wait it always succeeds, even if the answer has grown. */
    void claim(long size) {
        if (reserved) {
            force(size);
        } else if (!isTiny(size) && !only(size).tryTake(size)) {
            throw new Lacking(size);
        }
    }

    /** For what cannot be done again. */
    void force(long size) {
        if (lastSize > 0 || !isTiny(size)) {
            only(size).force(size);
        }
    }

    Uni<Void> await(Lacking lacking) {
        return only(lacking.size).await(lacking.size).invoke(() -> reserved = true);
    }

    Uni<Void> awaitPatiently(Lacking lacking) {
        return reserve(lacking.size);
    }

    /** Between the pieces of a long answer: lets others have their turn, and keeps room for a piece like the last. */
    Uni<Void> awaitNextPiece() {
        return reserve(lastSize);
    }

    /** For work that cannot be done again: waits while such answers have overdrawn the quota. */
    Uni<Void> awaitCredit() {
        return large.awaitCredit();
    }

    void release() {
        reserved = false;
        if (lastSize > 0) {
            small.force(0);
            large.force(0);
        }
    }

    Stall watchForStall(IntSupplier moved, Runnable giveUp) {
        return capacity.watchForStall(moved, () -> small.isInTheWay() || large.isInTheWay(), giveUp);
    }

    @Override
    public void close() {
        small.close();
        large.close();
    }

    private Uni<Void> reserve(long size) {
        release();
        return isTiny(size) ? Unis.done() : only(size).awaitPatiently(size).invoke(() -> reserved = true);
    }

    private Quota.Lease only(long size) {
        lastSize = size;
        (size <= SMALL ? large : small).force(0);
        return size <= SMALL ? small : large;
    }
}
