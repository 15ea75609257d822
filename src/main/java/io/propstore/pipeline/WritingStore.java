package io.propstore.pipeline;

import io.propstore.path.PropertyPath;
import io.propstore.property.Change;
import io.propstore.property.Property;
import io.propstore.property.Transaction;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A segment's share of a transaction.
 *
 * @param locked whether the transaction's work has said that it runs queries
 */
record WritingStore(Transaction transaction, boolean locked) implements SegmentStore {
    @Override
    public Uni<Optional<Property>> find(PropertyPath path) {
        if (!transaction.isFull()) {
            return transaction.find(path);
        }
        requireLock();
        return transaction.makeRoom().chain(() -> transaction.find(path));
    }

    @Override
    public <T> Uni<T> read(String namespace, Supplier<Uni<T>> query) {
        requireLock();
        return transaction.read(namespace, query);
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        if (work.runsQueries() || transaction.isFull()) {
            requireLock();
        }
        return transaction.write(work);
    }

    @Override
    public <T> T whole(Consumer<Change> guard, Supplier<T> work) {
        return transaction
                .unit(() -> transaction.guarded(guard, () -> Uni.createFrom().item(work)))
                .await()
                .indefinitely();
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return transaction.atomically(() -> Uni.createFrom().item(work)).await().indefinitely();
    }

    private void requireLock() {
        if (!locked) {
            throw new Access.Needed(Access.QUERIES);
        }
    }
}
