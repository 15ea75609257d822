package io.propstore.pipeline;

import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.property.Change;
import io.propstore.property.Property;
import io.propstore.property.SharedStore;
import io.propstore.property.Store;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store of a segment that does not write. It opens its snapshot when it is first needed, if ever. */
final class ReadingStore implements SegmentStore, AutoCloseable {
    private final SharedStore shared;
    private final String namespace;
    private final boolean expectsOneRead;
    private final Map<PropertyPath, Optional<Property>> ahead;
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private @Nullable CompletableFuture<Store> snapshot;
    private boolean readAlone;

    ReadingStore(
            SharedStore shared, String namespace, boolean expectsOneRead, Map<PropertyPath, Optional<Property>> ahead) {
        this.ahead = ahead;
        this.shared = shared;
        this.namespace = namespace;
        this.expectsOneRead = expectsOneRead;
    }

    @Override
    public Uni<Optional<Property>> find(PropertyPath path) {
        if (expectsOneRead && !readAlone && snapshot == null && path.namespace().equals(namespace)) {
            readAlone = true;
            return ahead.containsKey(path) ? Unis.of(ahead.get(path)) : shared.find(path);
        }
        return snapshot().chain(store -> store.find(path));
    }

    @Override
    public <T> Uni<T> read(String wanted, Supplier<Uni<T>> query) {
        return snapshot().chain(store -> store.read(wanted, query));
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        throw new Access.Needed(Access.QUERIES);
    }

    @Override
    public <T> T whole(Consumer<Change> guard, Supplier<T> work) {
        return work.get();
    }

    @Override
    public <T> T atomically(Supplier<T> work) {
        return work.get();
    }

    @Override
    public void close() {
        closed.complete(true);
    }

    private Uni<Store> snapshot() {
        if (readAlone) {
            throw new Access.Needed(Access.READS);
        }
        if (snapshot == null) {
            CompletableFuture<Store> opened = new CompletableFuture<>();
            snapshot = opened;
            shared.snapshot(namespace, store -> {
                        opened.complete(store);
                        return Uni.createFrom().completionStage(closed);
                    })
                    .subscribe()
                    .with(ended -> {}, opened::completeExceptionally);
        }
        return Uni.createFrom().completionStage(snapshot);
    }
}
