package io.propstore.http;

import io.propstore.access.Login;
import io.propstore.command.Input;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.vertx.MultiHelper;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A request's body, which stays on the wire until it is asked for and there is room for it. */
final class RequestBody implements Input.Request, AutoCloseable {
    private static final int TINY = 2 << 10;
    private static final int SMALL = 64 << 10;

    /** Clients read the answer only after they have sent everything, so so much of a refused body is still taken. */
    private static final long DISCARDED_AT_MOST = 64 << 20;

    private final HttpServerRequest request;
    private final Capacity capacity;
    private final Quota.Holder holder;
    private final Login login;
    private final List<Quota.Lease> leases = new CopyOnWriteArrayList<>();
    private int growth = 1;
    private boolean taken;
    private volatile boolean closed;
    private volatile @Nullable Buffer received;

    /** The {@link System#nanoTime} at which the client was asked for its next 64 KiB, or null while it is not asked. */
    private volatile @Nullable Long awaitedSince;

    RequestBody(HttpServerRequest request, Capacity capacity, Quota.Holder holder, Login login) {
        this.login = login;
        this.request = request;
        this.capacity = capacity;
        this.holder = holder;
    }

    /** Throws away what was not read, so that the connection can serve the next request, if it comes in time. */
    static void discardRest(HttpServerRequest request, Capacity capacity) {
        if (request.isEnded()) {
            return;
        }
        Runnable giveUp = () -> {
            request.response().reset();
            request.connection().close();
        };
        Runnable arrived = isAnnounced(request) ? capacity.afterBodyTime(giveUp) : () -> {};
        AtomicLong discarded = new AtomicLong();
        try {
            request.endHandler(_ -> arrived.run())
                    .exceptionHandler(_ -> arrived.run())
                    .handler(part -> {
                        if (discarded.addAndGet(part.length()) > DISCARDED_AT_MOST) {
                            giveUp.run();
                        }
                    })
                    .resume();
        } catch (IllegalStateException e) {
            arrived.run();
            // An answer may come from any thread, while the request ends on its own event loop.
            if (!request.isEnded()) {
                throw e;
            }
        }
    }

    @Override
    public Login login() {
        return login;
    }

    @Override
    public Optional<String> header(String name) {
        return request.headers().contains(name)
                ? Optional.of(
                        String.join(", ", new LinkedHashSet<>(request.headers().getAll(name))))
                : Optional.empty();
    }

    /** Makes it wait for the room that it can take once it is parsed. */
    void expectJsonTree() {
        growth = Json.TREE_GROWTH;
    }

    /** A read that is done again gets the same bytes again. */
    @Override
    public Uni<Buffer> bytes(long limit) {
        return Uni.createFrom().deferred(() -> {
            Buffer known = received;
            return known == null
                    ? capacity.waits.checking(receive(limit), this::check).invoke(this::accept)
                    : Unis.of(known);
        });
    }

    @Override
    public Multi<Buffer> stream() {
        return Multi.createFrom().deferred(() -> {
            if (!take()) {
                return Multi.createFrom().empty();
            }
            List<BodyDigest> digests = BodyDigest.of(this);
            return MultiHelper.toMulti(request)
                    .onFailure()
                    .transform(_ -> brokenOff())
                    .invoke(part -> digests.forEach(digest -> digest.add(part)))
                    .onCompletion()
                    .invoke(() -> digests.forEach(BodyDigest::verify));
        });
    }

    /** Whether it was handed on and counts against a quota, as it must until the work on it has ended. */
    boolean isAtWork() {
        return received != null && !leases.isEmpty();
    }

    @Override
    public void close() {
        closed = true;
        if (!leases.isEmpty()) {
            // The connection outlives the request, and must not keep its bytes.
            received = null;
            removeHandlers();
        }
        leases.forEach(Quota.Lease::close);
    }

    private static boolean isAnnounced(HttpServerRequest request) {
        return request.headers().contains(HttpHeaders.CONTENT_LENGTH)
                || request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
    }

    /** The handlers would keep everything that the request loads from now on, even while it waits for memory. */
    private void accept(Buffer whole) {
        removeHandlers();
        for (BodyDigest digest : BodyDigest.of(this)) {
            digest.add(whole);
            digest.verify();
        }
        received = whole;
    }

    private void removeHandlers() {
        request.handler(null).endHandler(null).exceptionHandler(null);
    }

    private Uni<?> check() {
        Long since = awaitedSince;
        if (since != null && System.nanoTime() - since > capacity.bodyTime.toNanos()) {
            throw ErrorCode.INVALID_VALUE.problem("The request's body came too slowly: each 64 KiB must arrive within "
                    + capacity.bodyTime.toSeconds() + " s.");
        }
        return login.present();
    }

    private Uni<Buffer> receive(long limit) {
        long declared = header("Content-Length").map(Long::parseLong).orElse(-1L);
        if (declared > limit) {
            throw tooLarge(limit);
        }
        if (declared > SMALL) {
            return large(Buffer.buffer(0), declared, limit);
        }
        Buffer start = Buffer.buffer((int) Math.max(0, Math.min(declared, TINY)));
        return receiveUpTo(start, Math.min(TINY, limit), declared > TINY)
                .chain(ended -> ended ? Unis.of(start) : small(start, declared, limit));
    }

    /** A body of unknown length moves up from quota to quota as it grows. */
    private Uni<Buffer> small(Buffer start, long declared, long limit) {
        Quota.Lease lease = lease(capacity.smallBodies);
        return lease.await((declared < 0 ? SMALL : declared) * growth)
                .chain(() -> receiveUpTo(start, Math.min(SMALL, limit), false))
                .chain(ended -> {
                    lease.force(ended ? (long) start.length() * growth : 0);
                    return ended ? Unis.of(start) : large(start, limit, limit);
                });
    }

    private Uni<Buffer> large(Buffer start, long atMost, long limit) {
        if (start.length() > limit) {
            throw tooLarge(limit);
        }
        Quota.Lease arriving = lease(capacity.arrivingBodies);
        return arriving.await(atMost)
                .map(room -> start.length() == 0 ? Buffer.buffer((int) atMost) : start)
                .call(whole -> receiveUpTo(whole, limit, false).chain(ended -> {
                    if (!ended) {
                        throw tooLarge(limit);
                    }
                    arriving.force(whole.length());
                    return lease(capacity.workingBodies).await((long) whole.length() * growth);
                }))
                .invoke(arriving::close);
    }

    /** Reads until the body ends, and says so, or until it has more than the bound, and leaves the rest. */
    private Uni<Boolean> receiveUpTo(Buffer whole, long bound, boolean knownToBeLonger) {
        if (knownToBeLonger || whole.length() > bound) {
            return Unis.of(false);
        }
        return Uni.createFrom().emitter(emitter -> {
            if (!take() && request.isEnded()) {
                emitter.complete(true);
                return;
            }
            if (!leases.isEmpty()) {
                Stall stall = capacity.watchForStall(whole::length, this::isInTheWay, () -> emitter.fail(tooSlow()));
                emitter.onTermination(stall::stop);
            }
            awaitedSince = System.nanoTime();
            request.exceptionHandler(failure -> emitter.fail(brokenOff()))
                    .endHandler(end -> {
                        awaitedSince = null;
                        emitter.complete(true);
                    })
                    .handler(part -> {
                        int before = whole.length();
                        if (whole.appendBuffer(part).length() > bound) {
                            awaitedSince = null;
                            request.pause();
                            emitter.complete(false);
                        } else if (whole.length() / SMALL > before / SMALL) {
                            awaitedSince = System.nanoTime();
                        }
                    })
                    .resume();
        });
    }

    private boolean isInTheWay() {
        return leases.stream().anyMatch(Quota.Lease::isInTheWay);
    }

    private Quota.Lease lease(Quota quota) {
        Quota.Lease lease = quota.lease(holder);
        leases.add(lease);
        if (closed) {
            lease.close();
        }
        return lease;
    }

    /** Answers whether this is the first to read, and there is anything to read. */
    private boolean take() {
        if (taken || request.isEnded()) {
            return false;
        }
        taken = true;
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        return true;
    }

    private static Problem tooLarge(long limit) {
        return ErrorCode.TOO_LARGE.problem(
                "The request's body may have " + limit + " bytes. Store larger content as an attachment.");
    }

    private static Problem tooSlow() {
        return ErrorCode.OVERLOADED.problem("The request's body came too slowly while others waited for its room.");
    }

    private static Problem brokenOff() {
        return ErrorCode.INVALID_VALUE.problem("The request's body broke off.");
    }
}
