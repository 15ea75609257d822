package io.propstore.property;

import com.github.benmanes.caffeine.cache.Cache;
import io.propstore.concurrent.Quota;
import io.propstore.database.Continuity;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.event.EventLog;
import io.propstore.event.Heads;
import io.propstore.path.PropertyPath;
import io.propstore.property.PropertyRepository.Page;
import io.propstore.property.PropertyRepository.Position;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The store outside any transaction: each read is linearizable, and each piece of work commits with its neighbours. */
@Singleton
public class SharedStore implements Store {
    /** A snapshot locks nothing, so it may stay idle for longer than a transaction that holds a head. */
    private static final String ALLOW_PAUSES = "SET LOCAL idle_in_transaction_session_timeout = '5min'";

    private record Lanes(Reader reader, KnownRows known, KnownPages pages, Writer writer) {}

    private final Map<String, Lanes> namespaces = new ConcurrentHashMap<>();
    private final Function<String, Lanes> newLanes;
    private final Database database;
    private final Tables tables;
    private final Heads heads;
    private final WriteMeters meters;

    /** Queries and snapshots may take long, so they leave part of the pool to readers, writers and pollers. */
    private final Quota connections;

    SharedStore(
            Vertx vertx,
            Database database,
            Tables tables,
            Heads heads,
            EventLog log,
            WriteMeters meters,
            @ConfigProperty(name = "quarkus.datasource.reactive.max-size") int poolSize) {
        this.database = database;
        this.tables = tables;
        this.heads = heads;
        this.meters = meters;
        StoreLimits limits = tables.limits();
        this.connections =
                new Quota("queries", poolSize * 3L / 5, poolSize * 2L / 5, limits.queue(), limits.waitTime());
        HeadShare.Permits permits = HeadShare.Permits.forPool(poolSize);
        Cache<PropertyPath, KnownRows.Entry> room =
                KnownRows.room(limits.rowCache().asLongValue());
        this.newLanes = namespace -> {
            KnownRows known = new KnownRows(namespace, room);
            return new Lanes(
                    new Reader(namespace, vertx, database, tables, known),
                    known,
                    new KnownPages(tables.properties(), known),
                    new Writer(namespace, vertx, database, tables, known, log, meters, permits));
        };
    }

    @Override
    public Uni<Optional<Property>> find(PropertyPath path) {
        return heads.require(path.namespace())
                .chain(() -> lanes(path.namespace()).reader().find(path.local()));
    }

    @Override
    public <T> Uni<T> read(String namespace, Supplier<Uni<T>> query) {
        return connected(namespace, () -> database.session(session -> query.get()));
    }

    @Override
    public <T> Uni<T> readTogether(String namespace, Supplier<Uni<T>> queries) {
        return snapshot(namespace, store -> queries.get());
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        return heads.require(work.namespace())
                .chain(() -> lanes(work.namespace()).writer().write(work));
    }

    /**
     * As {@link #write}, for work that runs pipelines on a thread of its own. Such work yields to plain writes, and only a
     * few namespaces do it at one time.
     */
    public <T> Uni<T> writeForRuns(Work<T> work) {
        return heads.require(work.namespace())
                .chain(() -> lanes(work.namespace()).writer().writeForRuns(work));
    }

    /**
     * Does work on a snapshot, without the head, and discards its changes. It fails with {@link Transaction.LockNeeded} if
     * the work would need them to be in the database.
     */
    public <T> Uni<T> speculate(String namespace, Function<Transaction, Uni<T>> work) {
        return connected(
                namespace,
                () -> database.snapshot(session -> Sql.script(ALLOW_PAUSES)
                        .chain(() -> tables.heads().read(namespace))
                        .chain(head -> work.apply(new Transaction(
                                tables,
                                lanes(namespace).known(),
                                session,
                                head,
                                Transaction.Mode.SPECULATIVE,
                                () -> false)))));
    }

    /** Returns the number of writes that this replica has committed. */
    public long writes() {
        return meters.writes();
    }

    /** As {@link PropertyRepository#page}, for a page that may well be asked for again. */
    Uni<Page> page(Scan scan, Position after, int limit) {
        return read(scan.namespace(), () -> lanes(scan.namespace()).pages().page(scan, after, limit));
    }

    /** Runs reads that all see one moment. It holds a connection until they end. */
    public <T> Uni<T> snapshot(String namespace, Function<Store, Uni<T>> reads) {
        return connected(
                namespace,
                () -> database.snapshot(session -> reads.apply(new Snapshot(
                        namespace, session, tables, lanes(namespace).known()))));
    }

    /** A known row may be newer than any head that this replica has heard of, and so may have been lost unnoticed. */
    void forgetRows(@Observes Continuity.ServerChanged event) {
        namespaces.values().forEach(lanes -> lanes.known().forget());
    }

    private <T> Uni<T> connected(String namespace, Supplier<Uni<T>> session) {
        return heads.require(namespace).chain(() -> connections.spendOne(namespace, session));
    }

    private Lanes lanes(String namespace) {
        return namespaces.computeIfAbsent(namespace, newLanes);
    }
}
