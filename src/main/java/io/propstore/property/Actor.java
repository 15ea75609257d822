package io.propstore.property;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.event.Trace;
import io.propstore.path.PropertyPath;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A caller at work on a store. */
public record Actor(Caller caller, Trace trace, Store store) {
    public Actor as(Caller other) {
        return new Actor(other, trace, store);
    }

    /** The property at a path that the caller may read. */
    public Uni<Optional<Property>> find(PropertyPath path) {
        caller.require(Right.READ, path);
        return store.find(path);
    }

    public Uni<Property> get(PropertyPath path) {
        return find(path).map(found -> found.orElseThrow(() -> Property.notFound(path)));
    }

    /** Changes properties that are known by their paths. */
    public <T> Uni<T> change(PropertyPath path, Function<Edits, Uni<T>> body) {
        return change(path.namespace(), List.of(path), body);
    }

    public <T> Uni<T> change(String namespace, List<PropertyPath> paths, Function<Edits, Uni<T>> body) {
        return write(namespace, paths, false, body);
    }

    /** Changes properties with the help of queries. */
    public <T> Uni<T> transact(String namespace, Function<Edits, Uni<T>> body) {
        return write(namespace, List.of(), true, body);
    }

    private <T> Uni<T> write(
            String namespace, List<PropertyPath> paths, boolean runsQueries, Function<Edits, Uni<T>> body) {
        return store.write(new Work<>(
                namespace, paths, runsQueries, transaction -> body.apply(new Edits(transaction, caller, trace))));
    }
}
