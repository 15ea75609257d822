package io.propstore.concurrent;

import static java.util.Objects.requireNonNull;

import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A long sequence that is read once, a slice at a time, and only as fast as it is taken. */
@FunctionalInterface
public interface Pages<T> {
    /** Some items, perhaps none, and whether to ask again. */
    record Slice<T>(List<T> items, boolean more) {}

    Uni<Slice<T>> next();

    static <T> Pages<T> of(List<T> items) {
        return () -> Unis.of(new Slice<>(items, false));
    }

    /**
     * Up to a number of items, where each slice starts after the last item of the one before.
     *
     * @param fetch answers so many items after a key, or fewer at the end
     */
    static <T, K> Pages<T> keyed(
            K start, long limit, int sliceSize, BiFunction<K, Integer, Uni<List<T>>> fetch, Function<T, K> key) {
        return new Pages<>() {
            private K last = start;
            private long left = limit;

            @Override
            public Uni<Slice<T>> next() {
                int size = (int) Math.min(left, sliceSize);
                return fetch.apply(last, size).map(items -> {
                    last = items.isEmpty() ? last : key.apply(items.get(items.size() - 1));
                    left -= items.size();
                    return new Slice<>(items, items.size() == size && left > 0);
                });
            }
        };
    }

    default <R> Pages<R> map(Function<T, R> mapper) {
        return () -> next().map(
                        slice -> new Slice<>(slice.items().stream().map(mapper).toList(), slice.more()));
    }

    /** The whole sequence again, after its first slice has been taken. It lets go of that slice once it is read. */
    default Pages<T> after(Slice<T> first) {
        Queue<Slice<T>> unread = new ConcurrentLinkedQueue<>(List.of(first));
        return () -> {
            Slice<T> slice = unread.poll();
            return slice == null ? next() : Unis.of(slice);
        };
    }

    /** As {@link #forEach}, but each slice is read while the action has the one before. It ends only when both have. */
    default Uni<Void> forEachReadingAhead(Function<List<T>, Uni<?>> action) {
        Uni<Slice<T>> end = Unis.of(new Slice<>(List.of(), false));
        return next().chain(first -> {
            AtomicReference<Slice<T>> current = new AtomicReference<>(first);
            return Unis.repeat(() -> {
                Slice<T> slice = requireNonNull(current.get());
                CompletableFuture<Slice<T>> ahead = (slice.more() ? next() : end).subscribeAsCompletionStage();
                Uni<Slice<T>> following = Uni.createFrom().completionStage(ahead);
                return Uni.createFrom()
                        .deferred(() -> action.apply(slice.items()))
                        .onFailure()
                        .call(() -> following.onFailure().recoverWithNull())
                        .chain(() -> following)
                        .invoke(current::set)
                        .replaceWith(slice.more());
            });
        });
    }

    default Uni<Void> forEach(Function<List<T>, Uni<?>> action) {
        return Unis.repeat(
                () -> next().call(slice -> action.apply(slice.items())).map(Slice::more));
    }
}
