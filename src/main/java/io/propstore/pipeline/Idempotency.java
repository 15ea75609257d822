package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.propstore.access.Rights;
import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.json.Json;
import io.propstore.pipeline.ClaimRepository.Claim;
import io.propstore.pipeline.ClaimRepository.Note;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Store;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a request run once, however often and wherever it is repeated. The first attempt owns the key for as long as it
 * renews its lease, and repeats wait for its answer. If it dies, a repeat goes on from its last commit; the note that is
 * part of each commit fails for a former owner, so two attempts never both commit a segment.
 */
@Singleton
class Idempotency {
    private static final int MAX_KEY = 255;
    private static final int DELETED_AT_ONCE = 1000;
    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final Duration RENEWAL = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(100);

    /** Runs the request from a checkpoint, or else from its start. */
    @FunctionalInterface
    interface Attempt {
        Uni<String> run(Ledger ledger, @Nullable String checkpoint);
    }

    private final Vertx vertx;
    private final Database database;
    private final ClaimRepository claims;
    private final PipelineLimits limits;

    Idempotency(Vertx vertx, Database database, ClaimRepository claims, PipelineLimits limits) {
        this.vertx = vertx;
        this.database = database;
        this.claims = claims;
        this.limits = limits;
    }

    /**
     * @param namespace the one that the request commits in
     * @param fingerprint tells the request from others
     */
    Uni<String> once(Actor actor, String namespace, String key, String fingerprint, Attempt attempt) {
        if (key.isEmpty()
                || key.length() > MAX_KEY
                || !CharMatcher.inRange(' ', '~').matchesAllOf(key)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "An Idempotency-Key must be 1 to " + MAX_KEY + " ASCII characters, such as a uuid.");
        }
        Claim claim = new Claim(namespace, actor.caller().id(), key, UUID.randomUUID());
        long deadline = System.nanoTime() + limits.runRequestTime().toNanos();
        AtomicReference<Note> found = new AtomicReference<>();
        return Unis.repeat(() -> look(claim, fingerprint).chain(note -> {
                    note.ifPresent(found::set);
                    return note.isPresent() ? Unis.of(false) : pause(deadline);
                }))
                .map(done -> requireNonNull(found.get()))
                .chain(note -> note.isAnswer()
                        ? requireRights(actor, note).map(_ -> answer(note))
                        : own(claim, actor, note, attempt));
    }

    @Scheduled(every = Cleanup.EVERY, concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> forgetOld() {
        return Cleanup.quietly(Unis.repeat(
                () -> database.session(session -> claims.deleteOlderThan(limits.idempotencyTime(), DELETED_AT_ONCE))
                        .map(count -> count == DELETED_AT_ONCE)));
    }

    /** The first answer, or where this claim is to go on; empty while another attempt is under way. */
    private Uni<Optional<Note>> look(Claim claim, String fingerprint) {
        return database.session(session -> claims.take(claim, fingerprint, LEASE)
                .chain(taken -> taken.isPresent()
                        ? Unis.of(taken)
                        : claims.earlier(claim)
                                .map(earlier -> earlier.map(row -> noteOf(row, claim, fingerprint))
                                        .filter(Note::isAnswer))));
    }

    private static Note noteOf(ClaimRepository.Earlier earlier, Claim claim, String fingerprint) {
        if (!earlier.fingerprint().equals(fingerprint)) {
            throw reused(claim.key());
        }
        return earlier.note();
    }

    static Problem reused(String key) {
        return ErrorCode.INVALID_PARAMETER.problem("The Idempotency-Key " + Problem.quote(key)
                + " was already used with another request. Give each request a key of its own.");
    }

    private static Uni<Boolean> pause(long deadline) {
        if (System.nanoTime() - deadline > 0) {
            throw ErrorCode.OVERLOADED.problem("The first request with this Idempotency-Key is still running.");
        }
        return Unis.of(true).onItem().delayIt().by(POLL);
    }

    private static String answer(Note note) {
        String failure = note.failure();
        if (failure != null) {
            throw new StepFailure(Json.read(failure, StepFailure.Saved.class));
        }
        return requireNonNull(note.result());
    }

    /** A note holds what the user could read then, so it is withheld once one of those rights is lost. */
    private static Uni<Actor> requireRights(Actor actor, Note note) {
        return actor.present().invoke(present -> {
            String then = note.rights();
            if (then != null && !Rights.toRead(present.caller()).include(Json.read(then, Rights.class))) {
                throw ErrorCode.FORBIDDEN.problem(
                        "The request with this Idempotency-Key has already run, and does not run"
                                + " again. Its answer is withheld, because you have lost a right since.");
            }
        });
    }

    private Uni<String> own(Claim claim, Actor actor, Note earlier, Attempt attempt) {
        long timer = vertx.setPeriodic(
                RENEWAL.toMillis(),
                tick -> quietly(() -> claims.renew(claim, LEASE)).subscribe().with(renewed -> {}));
        Ledger ledger = (progress, store) -> note(claim, actor, progress, store);
        return requireRights(actor, earlier)
                .chain(() -> attempt.run(ledger, earlier.checkpoint()))
                .onTermination()
                .invoke(() -> vertx.cancelTimer(timer))
                .onFailure()
                .call(() -> quietly(() -> claims.release(claim)));
    }

    private Uni<Void> note(Claim claim, Actor actor, Progress progress, Store store) {
        if (progress.repeatable()) {
            return Unis.done();
        }

        Execution next = progress.next();
        StepFailure failure = progress.failure();
        Note note = new Note(
                next == null ? null : next.checkpoint(),
                progress.result(),
                failure == null ? null : Json.write(failure.save()),
                Json.write(Rights.toRead(actor.confirmedCaller())));
        return store.read(claim.namespace(), () -> claims.note(claim, note))
                .invoke(owns -> {
                    if (!owns) {
                        throw ErrorCode.UNAVAILABLE.problem(
                                "A repeat of this request has taken it over. Repeat it again for the answer.");
                    }
                })
                .replaceWithVoid();
    }

    /** While the database is away the lease runs out by itself. */
    private Uni<Void> quietly(Supplier<Uni<Integer>> statement) {
        return Cleanup.quietly(database.session(session -> statement.get()).replaceWithVoid());
    }
}
