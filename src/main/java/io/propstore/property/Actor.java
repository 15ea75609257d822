package io.propstore.property;

import io.propstore.access.Caller;
import io.propstore.access.Login;
import io.propstore.access.Right;
import io.propstore.access.Rights;
import io.propstore.concurrent.Unis;
import io.propstore.event.Trace;
import io.propstore.path.PropertyPath;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A caller at work on a store.
 *
 * @param login that of the request, whose rights may change while it lasts. There is none for the service's own work
 *     and within a transaction
 */
public record Actor(
        Caller caller, Trace trace, Store store, @Nullable Login login) {
    public Actor(Caller caller, Trace trace, Store store) {
        this(caller, trace, store, null);
    }

    public Actor as(Caller other) {
        return new Actor(other, trace, store, login);
    }

    public Actor on(Store other) {
        return new Actor(caller, trace, other, login);
    }

    /** Returns the caller as its login last confirmed it, without waiting. */
    public Caller confirmedCaller() {
        return login == null ? caller : login.caller();
    }

    /** Returns this actor with the rights that its login has now, which may be more or fewer than it had. */
    public Uni<Actor> present() {
        return login == null
                ? Unis.of(this)
                : login.present().map(now -> as(now.in(caller.namespace()).using(caller.command())));
    }

    /**
     * Runs work that is about to commit or to be returned, with only those of the caller's rights that remain. It fails if any more are
     * lost before it ends.
     */
    public <T> Uni<T> withPresentRights(Function<Caller, Uni<T>> work) {
        if (login == null) {
            return work.apply(caller);
        }
        return login.present()
                .chain(before -> work.apply(caller.narrowedTo(before))
                        .call(() -> login.present().invoke(after -> {
                            if (!after.equals(before)) {
                                Rights.all(after).requireAllOf(Rights.all(before));
                            }
                        })));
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
                namespace,
                paths,
                runsQueries,
                transaction -> withPresentRights(present -> body.apply(new Edits(transaction, present, trace)))));
    }
}
