package io.propstore.http;

import io.propstore.command.Preconditions;
import io.propstore.path.PropertyPath;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.propstore.property.Store;
import io.propstore.property.Transaction;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.function.Supplier;

/** A store that tests preconditions on one property within each write, so that no other write can come between. */
record ConditionalStore(Actor actor, PropertyPath path, Preconditions conditions) implements Store {
    @Override
    public Uni<Optional<Property>> find(PropertyPath wanted) {
        return actor.store().find(wanted);
    }

    @Override
    public <T> Uni<T> read(String namespace, Supplier<Uni<T>> query) {
        return actor.store().read(namespace, query);
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        return actor.store()
                .write(new Work<>(
                        work.namespace(),
                        work.paths(),
                        work.runsQueries(),
                        transaction -> test(transaction).chain(() -> work.body().apply(transaction))));
    }

    /** Only a caller who may change the property learns whether it meets the conditions. */
    private Uni<?> test(Transaction transaction) {
        return actor.on(transaction)
                .change(path, edits -> edits.open(path, null))
                .invoke(found -> conditions.requireMet(
                        path, found.map(Property::revision).stream().toList()));
    }
}
