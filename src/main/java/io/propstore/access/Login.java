package io.propstore.access;

import io.propstore.concurrent.Unis;
import io.propstore.concurrent.Waits;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The credentials of one request, for as long as it lasts. Each commit, page and wait of the request asks here for the
 * present rights. Once they are refused, they stay refused.
 */
public final class Login {
    /** Credentials can expire while the directory stays the same, so they are checked again after this time. */
    private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

    /** The caller that the credentials stood for at a version of the directory, and at a {@link System#nanoTime}. */
    record Proof(Caller caller, long version, long time) {}

    private final Users users;
    private final Waits waits;
    private final @Nullable String authorization;
    private volatile Proof proof;
    private Consumer<Caller> condition = _ -> {};

    private volatile @Nullable Problem refusal;

    Login(Users users, Waits waits, @Nullable String authorization, Proof proof) {
        this.users = users;
        this.waits = waits;
        this.authorization = authorization;
        this.proof = proof;
    }

    /** Returns the caller as last confirmed. */
    public Caller caller() {
        return proof.caller();
    }

    /** Returns the caller with the present rights. It fails if the credentials or the request's condition no longer hold. */
    public Uni<Caller> present() {
        Problem refused = refusal;
        if (refused != null) {
            return Uni.createFrom().failure(refused);
        }
        Proof known = proof;
        if (System.nanoTime() - known.time() < CHECK_NANOS && users.isCurrent(known.version())) {
            return Unis.of(known.caller());
        }
        return users.prove(authorization, known.caller().namespace())
                .map(this::accept)
                .onFailure(Problem.class)
                .invoke(problem -> refusal = problem.code().isTemporary() ? refusal : problem);
    }

    /**
     * Names the rights that the request has used and goes on using, in place of any named before.
     *
     * @param start the state of the caller that had them
     * @param rights is shown each later state of the caller, and throws if that lacks them
     */
    public synchronized void requireFromNowOn(Caller start, Consumer<Caller> rights) {
        condition = rights;
        if (!start.equals(caller())) {
            rights.accept(caller());
        }
    }

    /** Waits for something, but fails within a second once {@link #present} does. */
    public <T> Uni<T> during(Uni<T> wait) {
        return Unis.done().chain(this::present).chain(() -> waits.checking(wait, this::present));
    }

    private synchronized Caller accept(Proof latest) {
        if (latest.caller().equals(caller())) {
            proof = new Proof(caller(), latest.version(), latest.time());
        } else {
            condition.accept(latest.caller());
            proof = latest;
        }
        return caller();
    }
}
