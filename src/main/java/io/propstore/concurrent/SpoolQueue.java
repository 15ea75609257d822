package io.propstore.concurrent;

import io.smallrye.mutiny.Uni;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Carries pieces of bytes from a producer that must not wait to a consumer that may be slow. What the consumer has not
 * taken yet lies in a series of {@link Spool}s, each of which is deleted once it is read.
 */
final class SpoolQueue {
    private static final long FULL_BYTES = 32 << 20;

    private final Spools spools;
    private final Function<byte[], Uni<Void>> consumer;
    private final Deque<Spool> full = new ArrayDeque<>();
    private final CompletableFuture<Boolean> consumed = new CompletableFuture<>();

    /** Only the producer uses it. */
    private Spool filling;

    private boolean consuming;
    private boolean produced;

    SpoolQueue(Spools spools, Function<byte[], Uni<Void>> consumer) {
        this.spools = spools;
        this.consumer = consumer;
        this.filling = new Spool(spools);
    }

    /** Ends when both sides have. A failure of one stops the other at its next piece. */
    Uni<Void> run(Function<Function<byte[], Uni<Void>>, Uni<Void>> producer) {
        return Unis.done()
                .chain(() -> producer.apply(this::add))
                .invoke(() -> handOver(true))
                .onFailure()
                .invoke(consumed::completeExceptionally)
                .chain(() -> Uni.createFrom().completionStage(consumed).replaceWithVoid())
                .eventually(() -> Unis.each(leftOver(), Spool::close));
    }

    private Uni<Void> add(byte[] piece) {
        if (consumed.isDone()) {
            return Uni.createFrom().completionStage(consumed).replaceWithVoid();
        }
        if (filling.size() == 0 && startConsuming()) {
            consume(Unis.done().chain(() -> consumer.apply(piece)));
            return Unis.done();
        }
        return filling.append(piece).invoke(() -> {
            if (filling.size() >= FULL_BYTES || !isConsuming()) {
                handOver(false);
            }
        });
    }

    private void handOver(boolean last) {
        synchronized (this) {
            full.add(filling);
            produced = last;
        }
        filling = new Spool(spools);
        if (startConsuming()) {
            consume(Unis.done());
        }
    }

    private void consume(Uni<Void> first) {
        first.chain(() -> Unis.repeat(this::consumeNext)).subscribe().with(_ -> {}, consumed::completeExceptionally);
    }

    private Uni<Boolean> consumeNext() {
        Spool next;
        boolean last;
        synchronized (this) {
            next = full.poll();
            consuming = next != null;
            last = produced;
        }
        if (next == null) {
            if (last) {
                consumed.complete(true);
            }
            return Unis.of(false);
        }
        return next.pieces()
                .forEach(pieces -> Unis.each(pieces, this::deliver))
                .eventually(next::close)
                .replaceWith(true);
    }

    private Uni<?> deliver(byte[] piece) {
        return consumed.isDone() ? Uni.createFrom().completionStage(consumed) : consumer.apply(piece);
    }

    private synchronized boolean startConsuming() {
        boolean idle = !consuming;
        consuming = true;
        return idle;
    }

    private synchronized boolean isConsuming() {
        return consuming;
    }

    private synchronized List<Spool> leftOver() {
        List<Spool> left = Stream.concat(full.stream(), Stream.of(filling)).toList();
        full.clear();
        return left;
    }
}
