package io.propstore.property;

import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Shares a namespace's head between two queues: plain writes, and the runs of pipelines. After runs have kept a write
 * waiting, they pause for as long as they held the head, so they hold it for at most half of the time.
 */
final class HeadShare {
    private static final String WRITES = "writes";
    private static final String RUNS = "runs";

    /** The pause ends early once no write has arrived for this long. */
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /**
     * Bound how many namespaces hold a connection at one time. Together they leave one over, since a write may wait for the
     * query that confirms its user's rights.
     */
    record Permits(Quota writes, Quota runs) {
        static Permits forPool(int size) {
            int runs = Math.max(1, size / 3);
            return new Permits(
                    new Quota(WRITES, Math.max(1, size - runs - 1), 1, 0, Duration.ZERO),
                    new Quota(RUNS, runs, 1, 0, Duration.ZERO));
        }
    }

    private final Quota head = new Quota("commits", 1, 1, 0, Duration.ZERO);
    private final String namespace;
    private final Vertx vertx;
    private final Permits permits;
    private volatile long lastWrite = System.nanoTime();
    private volatile long pauseEnd = System.nanoTime();

    HeadShare(String namespace, Vertx vertx, Permits permits) {
        this.namespace = namespace;
        this.vertx = vertx;
        this.permits = permits;
    }

    <T> Uni<T> forWrites(Supplier<Uni<T>> batch) {
        Quota.Lease turn = head.lease(WRITES);
        Quota.Lease permit = permits.writes().lease(namespace);
        return turn.awaitPatiently(1)
                .chain(() -> permit.awaitPatiently(1))
                .chain(batch::get)
                .onTermination()
                .invoke(() -> {
                    lastWrite = System.nanoTime();
                    permit.close();
                    turn.close();
                });
    }

    /**
     * Takes the permit before the head, so that runs hold nothing while they wait for one.
     *
     * @param batch is given a way to tell whether others wait for its head or its permit
     */
    <T> Uni<T> forRuns(Function<BooleanSupplier, Uni<T>> batch) {
        Quota.Lease permit = permits.runs().lease(namespace);
        Quota.Lease turn = head.lease(RUNS);
        return Unis.repeat(this::pause)
                .chain(() -> permit.awaitPatiently(1))
                .chain(() -> turn.awaitPatiently(1))
                .chain(() -> {
                    long start = System.nanoTime();
                    return batch.apply(() -> turn.isInTheWay() || permit.isInTheWay())
                            .invoke(() -> {
                                long end = System.nanoTime();
                                pauseEnd = turn.isInTheWay() ? end + (end - start) : end;
                                lastWrite = end;
                            });
                })
                .onTermination()
                .invoke(() -> {
                    turn.close();
                    permit.close();
                });
    }

    /** Returns whether to go on pausing. */
    private Uni<Boolean> pause() {
        long now = System.nanoTime();
        long millis = TimeUnit.NANOSECONDS.toMillis(Math.min(pauseEnd - now, lastWrite + QUIET_NANOS - now));
        return millis > 0 ? Unis.after(vertx, millis).replaceWith(true) : Unis.of(false);
    }
}
