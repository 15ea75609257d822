package io.propstore.access;

import io.propstore.concurrent.Pump;
import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Continuity;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Polls the version of the users, roles and tokens, and loads what has changed. A replica that cannot do so lets
 * nobody in on an old copy: it waits a moment, and then answers {@code unavailable}.
 */
@Singleton
class DirectorySync {
    private static final long POLL_MILLIS = 200;
    private static final long TRUST_NANOS = TimeUnit.MILLISECONDS.toNanos(900);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private record Stamp(long version, long now) {}

    private final Set<UniEmitter<? super Void>> waiting = ConcurrentHashMap.newKeySet();
    private final Vertx vertx;
    private final Database database;
    private final Directory directory;
    private final UserRepository users;
    private final RoleRepository roles;
    private final TokenRepository tokens;
    private final Continuity continuity;
    private final Pump poller;
    private volatile long trustedUntil = System.nanoTime();
    private volatile boolean failing;

    DirectorySync(
            Vertx vertx,
            Database database,
            Directory directory,
            UserRepository users,
            RoleRepository roles,
            TokenRepository tokens,
            Continuity continuity) {
        this.continuity = continuity;
        this.vertx = vertx;
        this.database = database;
        this.directory = directory;
        this.users = users;
        this.roles = roles;
        this.tokens = tokens;
        this.poller = new Pump(vertx, "Polling for changed rights", this::poll);
    }

    void start(@Observes StartupEvent event) {
        vertx.setPeriodic(1, POLL_MILLIS, ignored -> poller.wake());
    }

    void stop(@Observes ShutdownEvent event) {
        poller.stop();
    }

    @Scheduled(every = Cleanup.EVERY, concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> dropExpiredTokens() {
        directory.forgetExpiredTokens();
        return Cleanup.quietly(
                database.session(session -> tokens.deleteExpired()).replaceWithVoid());
    }

    /** Whether the directory holds every change that is more than a second old. */
    boolean isRecent() {
        return System.nanoTime() - trustedUntil < 0;
    }

    /** Ends when the directory {@link #isRecent is recent}, which is nearly always at once. */
    Uni<Void> recent() {
        if (isRecent()) {
            return Unis.done();
        }
        return failing ? Uni.createFrom().failure(unavailable()) : refresh();
    }

    /** Ends when the directory holds every change so far. */
    Uni<Void> refresh() {
        return afterNextPoll(poller::wake);
    }

    /** As {@link #refresh}, but without causing a query, so that strangers may ask for it. */
    Uni<Void> nextPoll() {
        return afterNextPoll(() -> {});
    }

    private Uni<Void> afterNextPoll(Runnable hurry) {
        return Uni.createFrom()
                .<Void>emitter(waiter -> {
                    waiting.add(waiter);
                    waiter.onTermination(() -> waiting.remove(waiter));
                    hurry.run();
                })
                .ifNoItem()
                .after(PATIENCE)
                .failWith(() -> {
                    failing = true;
                    return unavailable();
                });
    }

    private Uni<Boolean> poll() {
        long start = System.nanoTime();
        List<UniEmitter<? super Void>> served = List.copyOf(waiting);
        return database.session(session -> stamp())
                .invoke(stamp -> directory.setTime(stamp.now()))
                .chain(stamp -> stamp.version() == directory.version()
                        ? Unis.done()
                        : database.snapshot(session -> changesAfter(directory.version()))
                                .invoke(directory::apply)
                                .replaceWithVoid())
                .invoke(() -> {
                    trustedUntil = start + TRUST_NANOS;
                    failing = false;
                    served.forEach(waiter -> waiter.complete(null));
                })
                .onFailure()
                .invoke(failure -> {
                    failing = true;
                    served.forEach(waiter -> waiter.fail(failure));
                })
                .replaceWith(false);
    }

    private Uni<Stamp> stamp() {
        return new Sql()
                .rows("SELECT version, clock_ms() FROM access_version", row -> new Stamp(row.number(0), row.number(1)))
                .map(rows -> rows.get(0))
                .invoke(stamp -> continuity.saw(Continuity.RIGHTS, stamp.version()));
    }

    private Uni<Directory.Changes> changesAfter(long known) {
        return stamp().chain(stamp -> users.changedAfter(known)
                .chain(userRows -> roles.changedAfter(known)
                        .chain(roleRows -> tokens.changedAfter(known)
                                .map(tokenRows ->
                                        new Directory.Changes(stamp.version(), userRows, roleRows, tokenRows)))));
    }

    static Problem unavailable() {
        return ErrorCode.UNAVAILABLE.problem("The database is unavailable, so your rights cannot be confirmed.");
    }
}
