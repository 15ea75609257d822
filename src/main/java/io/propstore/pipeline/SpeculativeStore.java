package io.propstore.pipeline;

import io.propstore.access.Caller;
import io.propstore.access.Grants;
import io.propstore.expression.Budget;
import io.propstore.path.PropertyPath;
import io.propstore.problem.Problem;
import io.propstore.property.Change;
import io.propstore.property.Lock;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository.Page;
import io.propstore.property.Transaction;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store of a segment that runs on a snapshot. It keeps the changes in memory, and records how to make them again. */
final class SpeculativeStore implements SegmentStore {
    private static final long MAX_RECORDED_BYTES = 16 << 20;
    private static final long OPERATION_BYTES = 256;
    private static final long UNKNOWN_RESULT_BYTES = 256 << 10;
    private static final int MAX_READS = 64;

    /** Tells one state of a property from every other, also from the same change when it is made again. */
    private record Version(
            UUID uuid,
            long revision,
            long created,
            @Nullable Long updated,
            @Nullable Lock lock) {
        static Version of(Property property) {
            return new Version(
                    property.uuid(), property.revision(), property.created(), property.updated(), property.lock());
        }
    }

    private final Transaction transaction;
    private final Budget memory;
    private final long startRevision;
    private final List<Speculation.Operation> operations = new ArrayList<>();
    private final Set<Optional<PropertyPath>> reads = new HashSet<>();
    private final Map<List<String>, List<Grants>> rights = new HashMap<>();
    private boolean repeatable = true;
    private boolean completed;
    private long recordedBytes;
    private long retainedBytes;

    /** @param memory is charged for the changes */
    SpeculativeStore(Transaction transaction, Budget memory) {
        this.transaction = transaction;
        this.memory = memory;
        this.startRevision = transaction.revision();
    }

    /** Runs the segment, which works on the given state and on this store. */
    Speculation run(State state, Supplier<Outcome> segment) {
        Outcome outcome =
                transaction.observed(read -> reads.add(reads.size() < MAX_READS ? read : Optional.empty()), segment);
        if (!completed || transaction.revision() == startRevision) {
            return new Speculation.Unchanged(outcome, reads);
        }
        return repeatable
                ? new Speculation.Changed(outcome, operations, rights, state.reads())
                : new Speculation.Impossible();
    }

    @Override
    public Uni<Optional<Property>> find(PropertyPath path) {
        return transaction.makeRoom().chain(() -> transaction.find(path)).invoke(found -> {
            Optional<Version> seen = found.map(Version::of);
            record(
                    0,
                    store ->
                            store.find(path).map(again -> again.map(Version::of).equals(seen)));
        });
    }

    @Override
    public <T> Uni<T> read(String namespace, Supplier<Uni<T>> query) {
        return transaction
                .read(namespace, query)
                .onFailure()
                .invoke(this::stopRecording)
                .invoke(result -> {
                    // A query without a result has delivered its rows elsewhere, where they cannot be compared.
                    if (result == null) {
                        stopRecording();
                    }
                    record(
                            result instanceof Page page
                                    ? page.properties().stream()
                                            .mapToLong(Property::size)
                                            .sum()
                                    : UNKNOWN_RESULT_BYTES,
                            store -> store.read(namespace, query).map(again -> Objects.equals(again, result)));
                });
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        long before = transaction.bytes();
        return transaction
                .write(work)
                .onFailure()
                .invoke(this::stopRecording)
                .invoke(() -> record(
                        Math.abs(transaction.bytes() - before),
                        store -> store.write(work).replaceWith(true)));
    }

    /** Nothing needs to be rolled back, since nothing is stored. */
    @Override
    public <T> T whole(Consumer<Change> guard, Supplier<T> work) {
        T result = transaction
                .guarded(guard, () -> Uni.createFrom().item(work))
                .await()
                .indefinitely();
        completed = true;
        return result;
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        long before = transaction.revision();
        Supplier<Uni<T>> watched = () -> Uni.createFrom().item(work).onFailure().invoke(() -> {
            if (transaction.revision() > before) {
                stopRecording();
            }
        });
        return transaction.atomically(watched).await().indefinitely();
    }

    @Override
    public void noteResultUsed() {
        stopRecording();
    }

    @Override
    public void noteRights(List<String> authors, Caller caller) {
        rights.put(authors, caller.bounds());
    }

    private void record(long bytes, Speculation.Operation operation) {
        recordedBytes += OPERATION_BYTES + bytes;
        if (recordedBytes > MAX_RECORDED_BYTES) {
            stopRecording();
        }
        if (repeatable) {
            operations.add(operation);
        }
        long needed = transaction.bytes() + (repeatable ? recordedBytes : 0);
        try {
            memory.retain(needed - retainedBytes);
        } catch (Problem _) {
            throw new Transaction.LockNeeded();
        }
        retainedBytes = needed;
    }

    /** The segment goes on, since it may yet fail, and then it never needs the head. */
    private void stopRecording() {
        repeatable = false;
        operations.clear();
    }
}
