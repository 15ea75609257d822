package io.propstore.pipeline;

import io.propstore.concurrent.Quota;
import io.propstore.property.SharedStore;
import io.propstore.property.Transaction;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;

/** Runs preempted segments on a snapshot, where they hold up nobody. */
@Singleton
class Speculator {
    private final SharedStore store;
    private final Workers workers;

    /** Each pipeline gets one thread at most, so that a runaway one leaves the processors and the other threads free. */
    private final Quota threads;

    Speculator(SharedStore store, Workers workers, PipelineLimits limits) {
        this.store = store;
        this.workers = workers;
        this.threads = new Quota("long runs", Math.max(1, limits.runThreads() / 2), 1, 0, Duration.ZERO);
    }

    Throttle throttle() {
        return new Throttle(store::writes);
    }

    /**
     * A segment that the snapshot refuses, for whatever reason, is left to run with the head.
     *
     * @param owner names the pipeline, or the user who sent it
     */
    Uni<Speculation> run(String namespace, String owner, Function<Transaction, Speculation> segment) {
        Quota.Lease thread = threads.lease(namespace + " " + owner);
        return thread.awaitPatiently(1)
                .chain(() ->
                        store.speculate(namespace, transaction -> workers.forCommits(() -> segment.apply(transaction))))
                .onTermination()
                .invoke(thread::close)
                .onFailure()
                .recoverWithItem(failure -> {
                    Log.debug("A segment cannot run without the head", failure);
                    return new Speculation.Impossible();
                });
    }
}
