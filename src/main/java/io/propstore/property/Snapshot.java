package io.propstore.property;

import io.propstore.concurrent.Unis;
import io.propstore.database.Session;
import io.propstore.event.Head;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store that shows one namespace at one moment and takes no lock. */
final class Snapshot implements Store {
    private final String namespace;
    private final Session session;
    private final Tables tables;
    private final KnownRows knownRows;
    private final long history;
    private boolean foundBefore;
    private @Nullable Head head;

    Snapshot(String namespace, Session session, Tables tables, KnownRows knownRows) {
        this.namespace = namespace;
        this.session = session;
        this.tables = tables;
        this.knownRows = knownRows;
        this.history = knownRows.history();
    }

    static void requireSame(String namespace, String wanted) {
        if (!namespace.equals(wanted)) {
            throw ErrorCode.INVALID_PATH.problem("A transaction stays in one namespace: this one is in "
                    + Problem.quote(namespace) + " and cannot reach " + Problem.quote(wanted) + ".");
        }
    }

    /** From the second time on, it is worth asking for the head, which tells the known rows that belong to this moment. */
    @Override
    public Uni<Optional<Property>> find(PropertyPath path) {
        requireSame(namespace, path.namespace());
        if (!foundBefore) {
            foundBefore = true;
            return load(path).map(found -> found.get(path.local()));
        }
        Head known = head;
        return known == null
                ? session.run(() -> tables.heads().read(namespace))
                        .invoke(read -> head = read)
                        .chain(read -> find(path, read))
                : find(path, known);
    }

    @Override
    public <T> Uni<T> read(String wanted, Supplier<Uni<T>> query) {
        requireSame(namespace, wanted);
        return session.run(query);
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        throw new IllegalStateException("A snapshot cannot be written to");
    }

    private Uni<Optional<Property>> find(PropertyPath path, Head at) {
        KnownRows.Known known = knownRows.lookUp(List.of(path.local()));
        boolean sameHistory = knownRows.history() == history;
        Optional<Property> row = known.asOf(at.revision(), path.local());
        if (sameHistory && row.isPresent()) {
            return Unis.of(row.filter(property -> !property.isExpired(at.now())));
        }
        return load(path).map(found -> {
            if (sameHistory && at.revision() >= known.revision()) {
                knownRows.loaded(known, found);
            }
            return found.get(path.local());
        });
    }

    private Uni<Map<String, Optional<Property>>> load(PropertyPath path) {
        return session.run(() -> tables.properties().at(namespace, List.of(path.local()), false));
    }
}
