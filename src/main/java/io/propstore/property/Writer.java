package io.propstore.property;

import io.propstore.concurrent.Batcher;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.event.EventLog;
import io.propstore.event.Head;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Commits the writes that wait in one namespace together.
 *
 * <p>A batch locks the head, loads, decides, stores and commits. While this replica made the last commit and no work
 * runs queries, it skips the lock and the transaction around it: its one storing statement moves the head only from
 * the revision that it expects, and so commits nothing if the rows that it decided on have changed.
 *
 * <p>The runs of pipelines have a queue of their own, so that a plain write never waits for more than one batch of them.
 */
final class Writer {
    private static final int BATCH_SIZE = 1024;

    /** How long the last head's time may be carried forward, and how long to lock after being overtaken. */
    private static final long TRUST_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A batch that has decided for this long commits, so that slow work does not delay the answers before it. */
    private static final long DECIDING_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private record Commit(Transaction transaction, Head head, long changes, int decided) {}

    private final String namespace;
    private final Database database;
    private final Tables tables;
    private final KnownRows knownRows;
    private final EventLog log;
    private final WriteMeters meters;
    private final Batcher<Write<?>> writes;
    private final Batcher<Write<?>> runs;
    private final AtomicInteger unfinishedRuns = new AtomicInteger();
    private @Nullable Head lastHead;
    private long lastHeadSeen;
    private long overtaken = System.nanoTime() - TRUST_NANOS;

    Writer(
            String namespace,
            Vertx vertx,
            Database database,
            Tables tables,
            KnownRows knownRows,
            EventLog log,
            WriteMeters meters,
            HeadShare.Permits permits) {
        this.knownRows = knownRows;
        this.meters = meters;
        this.namespace = namespace;
        this.database = database;
        this.tables = tables;
        this.log = log;
        HeadShare share = new HeadShare(namespace, vertx, permits);
        int capacity = tables.limits().queue();
        this.writes = new Batcher<>(
                vertx,
                "Writing",
                BATCH_SIZE,
                capacity,
                waiting -> share.forWrites(() -> process(waiting, () -> false)));
        this.runs = new Batcher<>(
                vertx,
                "Writing for pipelines",
                BATCH_SIZE,
                capacity,
                waiting -> share.forRuns(
                        othersWait -> process(waiting, () -> unfinishedRuns.get() > 1 || othersWait.getAsBoolean())));
    }

    <T> Uni<T> write(Work<T> work) {
        return Uni.createFrom().emitter(client -> writes.submit(new Write<>(work, client)));
    }

    <T> Uni<T> writeForRuns(Work<T> work) {
        return Uni.createFrom().emitter(client -> {
            unfinishedRuns.incrementAndGet();
            client.onTermination(unfinishedRuns::decrementAndGet);
            runs.submit(new Write<>(work, client));
        });
    }

    private Uni<List<Write<?>>> process(List<Write<?>> waiting, BooleanSupplier othersWait) {
        List<Write<?>> batch = waiting.get(0).isAlone() ? waiting.subList(0, 1) : waiting;
        knownRows.setCommitting(true);
        long start = System.nanoTime();
        return commit(batch, othersWait)
                .invoke(commit -> meters.committed(commit.decided(), System.nanoTime() - start))
                .map(commit -> committed(batch, commit))
                .onFailure()
                .recoverWithItem(failure -> failed(batch, failure))
                .invoke(() -> knownRows.setCommitting(false))
                .map(answered -> waiting.subList(answered, waiting.size()));
    }

    private Uni<Commit> commit(List<Write<?>> batch, BooleanSupplier othersWait) {
        Head known = lastHead;
        long nanos = System.nanoTime();
        if (known == null
                || nanos - lastHeadSeen > TRUST_NANOS
                || nanos - overtaken < TRUST_NANOS
                || batch.stream().anyMatch(write -> write.work().runsQueries())) {
            return database.transaction(session -> tables.heads()
                    .lock(namespace)
                    .chain(head -> run(
                            batch,
                            new Transaction(tables, knownRows, session, head, Transaction.Mode.LOCKED, othersWait))));
        }
        Head expected = known.at(known.now() + TimeUnit.NANOSECONDS.toMillis(nanos - lastHeadSeen));
        return database.session(session -> run(
                batch, new Transaction(tables, knownRows, session, expected, Transaction.Mode.OPTIMISTIC, othersWait)));
    }

    private Uni<Commit> run(List<Write<?>> batch, Transaction transaction) {
        long start = System.nanoTime();
        long before = transaction.revision();
        AtomicInteger decided = new AtomicInteger();
        return transaction
                .prefetch(batch.stream()
                        .flatMap(write -> write.work().paths().stream())
                        .toList())
                .chain(() -> Unis.repeat(() -> batch.get(decided.getAndIncrement())
                        .decide(transaction)
                        .map(done -> decided.get() < batch.size()
                                && !transaction.isFull()
                                && System.nanoTime() - start < DECIDING_NANOS)))
                .chain(transaction::finish)
                .map(head -> new Commit(transaction, head, head.revision() - before, decided.get()));
    }

    /** Answers how many writes it has answered. */
    private int committed(List<Write<?>> batch, Commit commit) {
        lastHead = commit.head();
        lastHeadSeen = System.nanoTime();
        commit.transaction().passOnRows();
        log.committed(commit.head(), commit.changes(), commit.transaction().latestEvents());
        writes.answer(batch.subList(0, commit.decided()).iterator(), Write::tellOutcome);
        return commit.decided();
    }

    /** Tries again only where nothing can have been committed. Answers how many writes it has answered. */
    private int failed(List<Write<?>> batch, Throwable failure) {
        lastHead = null;
        if (failure instanceof ChangeRepository.Overtaken) {
            overtaken = System.nanoTime();
            return 0;
        }
        if (batch.size() > 1
                && !Database.isOutage(failure)
                && Database.serverError(failure).isPresent()) {
            batch.forEach(Write::setAlone);
            return 0;
        }
        batch.forEach(write -> write.fail(failure));
        return batch.size();
    }
}
