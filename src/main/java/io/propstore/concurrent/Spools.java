package io.propstore.concurrent;

import io.propstore.problem.ErrorCode;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Hands out {@link Spool}s, which share one allowance of disk space. */
@Singleton
public class Spools {
    @ConfigMapping(prefix = "propstore.limit")
    interface Limits {
        /** All temporary files together. */
        @WithDefault("8G")
        MemorySize spool();
    }

    private final Vertx vertx;
    private final long capacity;
    private final AtomicLong used = new AtomicLong();

    Spools(Vertx vertx, Limits limits) {
        this.vertx = vertx;
        this.capacity = limits.spool().asLongValue();
    }

    /** The spool lasts until the work ends. */
    public <T> Uni<T> with(Function<Spool, Uni<T>> work) {
        return Uni.createFrom().deferred(() -> {
            Spool spool = new Spool(this);
            return Uni.createFrom().<T>deferred(() -> work.apply(spool)).eventually(spool::close);
        });
    }

    /**
     * Gives the consumer, in order, each piece that the producer passes to its argument. The producer never waits for
     * the consumer: the pieces in between are kept in temporary files.
     */
    public Uni<Void> decouple(
            Function<Function<byte[], Uni<Void>>, Uni<Void>> producer, Function<byte[], Uni<Void>> consumer) {
        return Uni.createFrom().deferred(() -> new SpoolQueue(this, consumer).run(producer));
    }

    void claim(long bytes) {
        if (used.addAndGet(bytes) > capacity) {
            release(bytes);
            throw ErrorCode.OVERLOADED.problem("The " + capacity + " bytes for temporary files are used up.");
        }
    }

    void release(long bytes) {
        used.addAndGet(-bytes);
    }

    /** Answers on the calling context, so that a database session can go on. */
    <T> Uni<T> onDisk(Callable<T> access) {
        return Uni.createFrom()
                .completionStage(() -> vertx.executeBlocking(access, false).toCompletionStage())
                .onFailure(IOException.class)
                .transform(failure -> ErrorCode.UNAVAILABLE.problem("A temporary file cannot be used: " + failure));
    }
}
