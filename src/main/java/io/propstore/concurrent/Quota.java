package io.propstore.concurrent;

import static java.util.Objects.requireNonNull;

import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bounded supply, such as memory or connections, that namespaces share. None gets more than its share, those that
 * wait take turns, and within a namespace the first to ask is served first. A claim that is larger than the share or
 * the whole is granted when it is alone.
 */
public final class Quota {
    private final String what;
    private final long capacity;
    private final long share;
    private final int maxWaiting;
    private final Duration patience;
    private final Map<String, Long> usedBy = new HashMap<>();
    private final Map<String, Set<Lease>> waiting = new LinkedHashMap<>();
    private long used;

    /**
     * @param what names the supply in refusals
     * @param maxWaiting in one namespace, and twice that in all
     */
    public Quota(String what, long capacity, long share, int maxWaiting, Duration patience) {
        this.what = what;
        this.capacity = capacity;
        this.share = share;
        this.maxWaiting = maxWaiting;
        this.patience = patience;
    }

    /** A quota of which each namespace leaves a quarter to the others, and at least one unit. */
    public static Quota shared(String what, long capacity, int maxWaiting, Duration patience) {
        return new Quota(what, capacity, capacity - Math.max(1, capacity / 4), maxWaiting, patience);
    }

    /** A lease that holds nothing yet. Its owner must close it. */
    public Lease lease(String namespace) {
        return new Lease(namespace);
    }

    /** Does work that takes one unit. Once begun it runs to its end, and keeps the unit, even if this is cancelled. */
    public <T> Uni<T> spendOne(String namespace, Supplier<Uni<T>> work) {
        return Uni.createFrom().deferred(() -> {
            Lease lease = lease(namespace);
            return lease.await(1)
                    .onFailure()
                    .invoke(lease::close)
                    .onCancellation()
                    .invoke(lease::close)
                    .chain(() -> Uni.createFrom()
                            .<T>emitter(emitter -> Uni.createFrom()
                                    .<T>deferred(work::get)
                                    .onTermination()
                                    .invoke(lease::close)
                                    .subscribe()
                                    .with(emitter::complete, emitter::fail)));
        });
    }

    private boolean withinShare(String namespace, long amount) {
        long own = usedBy.getOrDefault(namespace, 0L);
        return own == 0 || own + amount <= share;
    }

    private boolean withinCapacity(long amount) {
        return used == 0 || used + amount <= capacity;
    }

    /** The first of those that only the capacity holds back. */
    private @Nullable Lease nextInTurn() {
        for (Set<Lease> queue : waiting.values()) {
            Lease first = queue.iterator().next();
            if (withinShare(first.namespace, first.wanted)) {
                return first;
            }
        }
        return null;
    }

    private void serveWaiting() {
        for (Lease next = nextInTurn(); next != null && withinCapacity(next.wanted); next = nextInTurn()) {
            next.grant();
        }
    }

    /** One holder's part. Each way of asking first gives back what it held. */
    public final class Lease implements AutoCloseable {
        private final String namespace;
        private long held;
        private long wanted;
        private @Nullable Runnable wake;
        private boolean closed;

        private Lease(String namespace) {
            this.namespace = namespace;
        }

        /** Takes the amount if it is free and nobody is in line for it. It may always keep what it has. */
        public boolean tryTake(long amount) {
            synchronized (Quota.this) {
                if (amount <= held) {
                    force(amount);
                    return true;
                }
                force(0);
                boolean free = withinCapacity(amount)
                        && withinShare(namespace, amount)
                        && !waiting.containsKey(namespace)
                        && nextInTurn() == null;
                hold(free ? amount : 0);
                return free;
            }
        }

        /** Counts what is already in use, even past the capacity. Others then wait until there is room again. */
        public void force(long amount) {
            synchronized (Quota.this) {
                hold(amount);
                serveWaiting();
            }
        }

        public void require(long amount) {
            if (!tryTake(amount)) {
                throw overloaded();
            }
        }

        /** Waits for its turn, or fails as {@code overloaded} if too many wait or it takes too long. */
        public Uni<Void> await(long amount) {
            return Uni.createFrom().deferred(() -> {
                synchronized (Quota.this) {
                    force(0);
                    if (tryTake(amount)) {
                        return Unis.done();
                    }
                    if (waiting.getOrDefault(namespace, Set.of()).size() >= maxWaiting
                            || waiting.values().stream().mapToLong(Set::size).sum() >= 2L * maxWaiting) {
                        throw overloaded();
                    }
                }
                return inLine(amount).ifNoItem().after(patience).failWith(this::overloaded);
            });
        }

        /** Waits for its turn however long it takes: for work that has begun and holds nothing meanwhile. */
        public Uni<Void> awaitPatiently(long amount) {
            return Uni.createFrom().deferred(() -> {
                force(0);
                return tryTake(amount) ? Unis.done() : inLine(amount);
            });
        }

        /** Waits while forced amounts have overdrawn the quota. */
        public Uni<Void> awaitCredit() {
            synchronized (Quota.this) {
                return used > capacity ? await(1) : Unis.done();
            }
        }

        /** Whether somebody waits for what it holds. */
        public boolean isInTheWay() {
            synchronized (Quota.this) {
                return held > 0 && (waiting.containsKey(namespace) || nextInTurn() != null);
            }
        }

        @Override
        public void close() {
            synchronized (Quota.this) {
                leaveLine();
                force(0);
                closed = true;
            }
        }

        /** It goes on in a task of its own, and so neither under the lock nor on the stack of whoever made room. */
        private Uni<Void> inLine(long amount) {
            Context context = Vertx.currentContext();
            Executor executor = context == null
                    ? Infrastructure.getDefaultExecutor()
                    : task -> context.runOnContext(ignored -> task.run());
            return Uni.createFrom().emitter(emitter -> {
                synchronized (Quota.this) {
                    if (closed) {
                        throw overloaded();
                    }
                    wanted = amount;
                    wake = () -> executor.execute(() -> emitter.complete(null));
                    waiting.computeIfAbsent(namespace, key -> new LinkedHashSet<>())
                            .add(this);
                    serveWaiting();
                }
            });
        }

        private void grant() {
            hold(wanted);
            leaveLine();
            Set<Lease> rest = waiting.remove(namespace);
            if (rest != null) {
                waiting.put(namespace, rest);
            }
            requireNonNull(wake).run();
        }

        private void leaveLine() {
            waiting.computeIfPresent(namespace, (key, queue) -> queue.remove(this) && queue.isEmpty() ? null : queue);
        }

        private void hold(long amount) {
            long more = amount - held;
            if (more != 0 && !closed) {
                held = amount;
                used += more;
                usedBy.merge(namespace, more, (own, added) -> own + added == 0 ? null : own + added);
            }
        }

        private Problem overloaded() {
            return ErrorCode.OVERLOADED.problem("There is no room for more " + what + " now. Try again shortly.");
        }
    }
}
