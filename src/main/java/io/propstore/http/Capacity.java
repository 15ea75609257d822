package io.propstore.http;

import io.propstore.command.Streams;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Waits;
import io.propstore.property.StoreLimits;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/**
 * The quotas that keep the heap from filling up. Tiny bodies and answers are bounded by the number of requests alone,
 * and small ones have quotas of their own, so neither ever waits behind large ones.
 */
@Singleton
class Capacity {
    private static final int HEAP_PARTS = 8;

    final Quota requests;
    final Quota watches;
    final Quota smallBodies;
    final Quota arrivingBodies;

    /** A value takes several times its size on its way through the writer, so few are let in at once. */
    final Quota workingBodies;

    final Quota smallAnswers;
    final Quota largeAnswers;

    final Waits waits;

    /** The time in which a client must send the next 64 KiB of a body, or the rest of it. */
    final Duration bodyTime;

    private final Vertx vertx;
    private final TrafficLimits limits;
    private final Duration patience;

    Capacity(Vertx vertx, TrafficLimits limits, StoreLimits storeLimits, Waits waits, Streams streams) {
        this.waits = waits;
        this.bodyTime = streams.stall();
        this.vertx = vertx;
        this.limits = limits;
        this.patience = storeLimits.waitTime();
        long bodies = bytes(limits.bodyMemory());
        long answers = bytes(limits.answerMemory());
        requests = quota("requests", limits.requests());
        watches = quota("watches", limits.watches());
        smallBodies = quota("request bodies", bodies / 4);
        arrivingBodies = quota("large request bodies", bodies);
        workingBodies = new Quota("large writes", bodies / 2, bodies / 4, limits.waiting(), patience);
        smallAnswers = quota("answers", answers / 4);
        largeAnswers = quota("large answers", answers);
    }

    Stall watchForStall(IntSupplier moved, BooleanSupplier inTheWay, Runnable giveUp) {
        return new Stall(vertx, limits.yieldTime(), moved, inTheWay, giveUp);
    }

    /** Runs an action once the time for a body has passed. Returns what cancels that. */
    Runnable afterBodyTime(Runnable action) {
        long timer = vertx.setTimer(bodyTime.toMillis(), _ -> action.run());
        return () -> vertx.cancelTimer(timer);
    }

    private Quota quota(String what, long size) {
        return Quota.shared(what, size, limits.waiting(), patience);
    }

    private static long bytes(Optional<MemorySize> setting) {
        return setting.map(MemorySize::asLongValue)
                .orElseGet(() -> Runtime.getRuntime().maxMemory() / HEAP_PARTS);
    }
}
