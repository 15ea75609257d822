package io.propstore.property;

import io.propstore.concurrent.Unis;
import io.propstore.database.Session;
import io.propstore.database.Sql;
import io.propstore.event.Event;
import io.propstore.event.Head;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One commit in one namespace. Changes gather in memory and reach the database when a query needs them, when they grow
 * large, or at the end. It is used by one thread at a time, though not always the same.
 */
public final class Transaction implements Store {
    /** Past this much in memory, a batch takes no more work, and long work stores what it has. */
    private static final long FULL_BYTES = 4 << 20;

    enum Mode {
        /** It holds the head. */
        LOCKED,
        /** It runs no query and stores once, at the end, where it fails if the head has moved. */
        OPTIMISTIC,
        /** It reads a snapshot and stores nothing, so it can run queries only before its first change. */
        SPECULATIVE
    }

    /** Speculative work has come to something that it can only do with the head. */
    public static final class LockNeeded extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public LockNeeded() {
            super("The work needs the head", null, false, false);
        }
    }

    /** The start of work that may be taken back: in memory, or by a savepoint once it has touched the database. */
    private static final class Mark {
        private final long revision;
        private @Nullable Head saved;
        private int savepoint;

        Mark(long revision) {
            this.revision = revision;
        }
    }

    private final Tables tables;
    private final KnownRows knownRows;
    private final Session session;
    private final Mode mode;
    private final BooleanSupplier othersWait;
    private final long startNanos = System.nanoTime();
    private final long now;
    private final long firstRevision;
    private final Workspace workspace = new Workspace();
    private final Deque<Mark> marks = new ArrayDeque<>();
    private final List<Event> stored = new ArrayList<>();
    private Head head;
    private long unitStart;
    private boolean queriedChanges;

    /** The rows that a speculative transaction has changed, in bytes, as of the last time that it made room. */
    private long changedBytes;

    /** How many the database holds. Those of work that is done are released with the next one, or by the commit. */
    private int savepoints;

    /** A failure to store, which may have cost earlier work its changes. No savepoint makes up for it. */
    private @Nullable Throwable doomedBy;

    private Consumer<Optional<PropertyPath>> observer = read -> {};
    private Consumer<Change> guard = change -> {};

    /** @param othersWait whether other work on this replica waits for it to end */
    Transaction(Tables tables, KnownRows knownRows, Session session, Head head, Mode mode, BooleanSupplier othersWait) {
        this.knownRows = knownRows;
        this.tables = tables;
        this.session = session;
        this.head = head;
        this.mode = mode;
        this.othersWait = othersWait;
        this.unitStart = head.revision();
        this.now = head.now();
        this.firstRevision = head.revision() + 1;
    }

    public String namespace() {
        return head.namespace();
    }

    /** The database's time, the same for the whole transaction. */
    public long now() {
        return now;
    }

    /** The database's time at this moment. */
    public long clock() {
        return now + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    /** Whether other work waits for it to end, on this replica or on another. */
    public Uni<Boolean> isInTheWay() {
        boolean here = othersWait.getAsBoolean();
        return here || mode != Mode.LOCKED
                ? Unis.of(here)
                : session.run(() -> new Sql()
                        .first(
                                "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))",
                                _ -> true)
                        .map(Optional::isPresent));
    }

    /** Whether the present {@link #unit} has run a query after a change, which it could not do speculatively. */
    public boolean hasQueriedChanges() {
        return queriedChanges;
    }

    /** Roughly the memory that it holds. */
    public long bytes() {
        return changedBytes + workspace.bytes();
    }

    /** The revision of the latest change so far. */
    public long revision() {
        return head.revision() + workspace.pendingCount();
    }

    /** Whether it has taken on enough that other work should wait for the next one. */
    public boolean isFull() {
        return workspace.bytes() > FULL_BYTES
                || revision() - firstRevision > tables.limits().transaction();
    }

    @Override
    public Uni<Optional<Property>> find(PropertyPath path) {
        requireOwn(path.namespace());
        observer.accept(Optional.of(path));
        if (workspace.knows(path.local())) {
            return Unis.of(unexpiredAt(path));
        }
        return prefetch(List.of(path)).map(loaded -> unexpiredAt(path));
    }

    /** Loads in one query what is about to be found, as far as it fits a page. */
    public Uni<Void> prefetch(Collection<PropertyPath> paths) {
        Set<String> unknown = new HashSet<>();
        for (PropertyPath path : paths) {
            if (path.namespace().equals(namespace()) && !workspace.knows(path.local())) {
                unknown.add(path.local());
            }
        }
        if (!unknown.isEmpty() && workspace.isComplete()) {
            KnownRows.Known known = knownRows.lookUp(unknown);
            if (known.revision() == firstRevision - 1) {
                workspace.remember(known.rows());
                unknown.removeAll(known.rows().keySet());
            }
        }
        if (unknown.isEmpty()) {
            return Unis.done();
        }
        return session.run(() -> tables.properties().at(namespace(), unknown, true))
                .invoke(workspace::remember)
                .replaceWithVoid();
    }

    /** The statements may also write; they are taken back with the work that they are part of. */
    @Override
    public <T> Uni<T> read(String namespace, Supplier<Uni<T>> query) {
        requireOwn(namespace);
        observer.accept(Optional.empty());
        queriedChanges |= revision() > unitStart;
        if (mode == Mode.SPECULATIVE && !queriedChanges) {
            return session.run(query);
        }
        requireLock();
        return session.run(() -> synchronize().chain(query::get));
    }

    /** Frees the memory of a transaction that holds too much, if its mode allows. */
    public Uni<Void> makeRoom() {
        if (workspace.bytes() <= FULL_BYTES || mode == Mode.OPTIMISTIC) {
            return Unis.done();
        }
        if (mode == Mode.LOCKED) {
            return session.run(this::synchronize);
        }
        head = head.after(workspace.take(workspace.pendingCount()).stream()
                .map(Change::event)
                .toList());
        changedBytes = workspace.forgetBefore(firstRevision);
        return Unis.done();
    }

    /** As {@link #read}, for statements that look at no property and no event, and so need no change to be stored first. */
    public <T> Uni<T> beside(Supplier<Uni<T>> statements) {
        requireLock();
        return session.run(() -> saveMarks().chain(statements::get));
    }

    @Override
    public <T> Uni<T> write(Work<T> work) {
        requireOwn(work.namespace());
        return makeRoom()
                .chain(() -> prefetch(work.paths()))
                .chain(() -> atomically(() -> work.body().apply(this)));
    }

    /** Does one user's piece of work, which has the limit on changes to itself, wholly or not at all. */
    public <T> Uni<T> unit(Supplier<Uni<T>> body) {
        unitStart = revision();
        queriedChanges = false;
        return atomically(body);
    }

    /** Shows the guard each change that the body is about to make; it refuses one by throwing. */
    public <T> Uni<T> guarded(Consumer<Change> otherGuard, Supplier<Uni<T>> body) {
        Consumer<Change> outer = guard;
        guard = outer.andThen(otherGuard);
        return Uni.createFrom().<T>deferred(body::get).onItemOrFailure().invoke(() -> guard = outer);
    }

    /** Tells the observer each path that a blocking body finds, and none for each query that it runs. */
    public <T> T observed(Consumer<Optional<PropertyPath>> otherObserver, Supplier<T> body) {
        observer = otherObserver;
        try {
            return body.get();
        } finally {
            observer = read -> {};
        }
    }

    /** Tells the observer of a read that was made in another transaction. */
    public void observe(Optional<PropertyPath> read) {
        observer.accept(read);
    }

    /** If the body fails, its changes are taken back and the transaction goes on. */
    public <T> Uni<T> atomically(Supplier<Uni<T>> body) {
        Mark mark = new Mark(revision());
        marks.addLast(mark);
        return Uni.createFrom().<T>deferred(body::get).onItemOrFailure().transformToUni((result, failure) -> {
            marks.removeLast();
            return failure == null
                    ? Uni.createFrom().item(result)
                    : takeBack(mark).chain(() -> Uni.createFrom().failure(failure));
        });
    }

    long nextRevision() {
        return revision() + 1;
    }

    Rules rules() {
        return tables.rules();
    }

    /** The expired property that still lies at a path which was just looked at. */
    Optional<Property> expiredAt(PropertyPath path) {
        return workspace.at(path.local()).filter(property -> property.isExpired(now));
    }

    void record(Change change) {
        if (revision() - unitStart >= tables.limits().transaction()) {
            throw tooManyChanges(tables.limits());
        }
        guard.accept(change);
        workspace.add(change);
    }

    static Problem tooManyChanges(StoreLimits limits) {
        return ErrorCode.TOO_LARGE.problem(
                "One transaction may change " + limits.transaction() + " properties. Do it in smaller parts.");
    }

    /** Stores the rest. It always runs a statement, which fails if an earlier one has doomed the transaction. */
    Uni<Head> finish() {
        return session.run(() -> store(workspace.pendingCount()));
    }

    /** To be called once it has committed. */
    void passOnRows() {
        knownRows.committed(firstRevision - 1, head.revision(), workspace.rows(), workspace.isComplete());
    }

    /** The latest events in the database, as many as were worth keeping in memory. */
    List<Event> latestEvents() {
        return List.copyOf(stored);
    }

    private Optional<Property> unexpiredAt(PropertyPath path) {
        return workspace.at(path.local()).filter(property -> !property.isExpired(now));
    }

    /** Brings the database up to date. */
    private Uni<Void> synchronize() {
        return saveMarks().call(() -> storeUpTo(revision())).invoke(() -> {
            if (workspace.bytes() > FULL_BYTES) {
                workspace.forget();
                stored.clear();
            }
        });
    }

    /** Sets a savepoint at the start of each piece of work that is under way. */
    private Uni<Void> saveMarks() {
        List<Mark> all = List.copyOf(marks);
        int saved = (int) all.stream().filter(mark -> mark.saved != null).count();
        return Unis.each(IntStream.range(saved, all.size()).boxed().toList(), depth -> save(all.get(depth), depth));
    }

    private Uni<?> save(Mark mark, int depth) {
        String release = savepoints > depth ? "RELEASE work" + depth + "; " : "";
        return storeUpTo(mark.revision)
                .chain(() -> Sql.script(release + "SAVEPOINT work" + depth))
                .invoke(() -> {
                    mark.saved = head;
                    mark.savepoint = depth;
                    savepoints = depth + 1;
                });
    }

    private Uni<Head> storeUpTo(long revision) {
        return revision == head.revision() ? Unis.of(head) : store((int) (revision - head.revision()));
    }

    private Uni<Head> store(int count) {
        if (doomedBy != null) {
            return Uni.createFrom().failure(doomedBy);
        }
        List<Change> changes = workspace.take(count);
        return tables.changes().store(head, changes).onItemOrFailure().invoke((moved, failure) -> {
            if (failure != null) {
                doomedBy = failure;
                return;
            }
            head = moved;
            changes.forEach(change -> stored.add(change.event()));
        });
    }

    private Uni<?> takeBack(Mark mark) {
        if (doomedBy != null) {
            return Unis.done();
        }
        if (mode == Mode.SPECULATIVE && mark.revision < head.revision()) {
            throw new LockNeeded();
        }
        Head saved = mark.saved;
        if (saved == null) {
            workspace.undo(revision() - mark.revision);
            return Unis.done();
        }
        head = saved;
        workspace.forget();
        stored.removeIf(event -> event.revision() > saved.revision());
        savepoints = mark.savepoint + 1;
        return session.run(() -> Sql.script("ROLLBACK TO work" + mark.savepoint));
    }

    private void requireLock() {
        if (mode == Mode.SPECULATIVE) {
            throw new LockNeeded();
        }
        if (mode == Mode.OPTIMISTIC) {
            throw new IllegalStateException("Work that runs queries must say so");
        }
    }

    private void requireOwn(String wanted) {
        Snapshot.requireSame(namespace(), wanted);
    }
}
