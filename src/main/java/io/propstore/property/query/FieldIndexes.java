package io.propstore.property.query;

import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.property.SharedStore;
import io.propstore.property.StoreLimits;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Builds and drops field indexes, one at a time and without blocking writes. */
@Singleton
public class FieldIndexes {
    private final SharedStore store;
    private final FieldIndexRepository repository;
    private final int maxIndexes;
    private final Quota turns;

    FieldIndexes(SharedStore store, FieldIndexRepository repository, QueryLimits limits, StoreLimits storeLimits) {
        this.store = store;
        this.repository = repository;
        this.maxIndexes = limits.indexes();
        this.turns = Quota.shared("changes of indexes", 1, storeLimits.queue(), limits.queryTime());
    }

    public Uni<List<FieldIndex>> list(String namespace) {
        return store.read(namespace, () -> repository.list(namespace));
    }

    /** Ends when the index is ready, and answers whether it had to be built. */
    public Uni<Boolean> put(PathPattern pattern, JsonField field) {
        return change(pattern, all -> {
            Optional<FieldIndex> known = find(all, pattern, field);
            if (known.isPresent() && known.get().ready()) {
                return Unis.of(false);
            }
            if (known.isEmpty() && all.size() >= maxIndexes) {
                throw ErrorCode.TOO_LARGE.problem("A namespace may have " + maxIndexes + " indexes. Delete one first.");
            }
            return known.map(Unis::of)
                    .orElseGet(() -> repository.add(pattern, field))
                    .chain(repository::build)
                    .replaceWith(true);
        });
    }

    /** Answers whether there was one. */
    public Uni<Boolean> delete(PathPattern pattern, JsonField field) {
        return change(
                pattern,
                all -> find(all, pattern, field)
                        .map(index -> repository.remove(index).replaceWith(true))
                        .orElse(Unis.of(false)));
    }

    private Uni<Boolean> change(PathPattern pattern, Function<List<FieldIndex>, Uni<Boolean>> change) {
        String namespace = pattern.namespace();
        return turns.spendOne(
                namespace,
                () -> store.read(
                        namespace,
                        () -> repository.alone(() -> repository.list(namespace).chain(change::apply))));
    }

    private static Optional<FieldIndex> find(List<FieldIndex> all, PathPattern pattern, JsonField field) {
        return all.stream()
                .filter(index ->
                        index.pattern().equals(pattern) && index.field().equals(field))
                .findFirst();
    }
}
