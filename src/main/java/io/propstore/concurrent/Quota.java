package io.propstore.concurrent;

import static java.util.Objects.requireNonNull;

import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bounded supply, such as memory or connections, that namespaces share. None gets more than its share, and no user
 * more than three quarters of that. Namespaces that wait take turns, and within one the first to ask is served first,
 * unless that user's part is used up. A claim that is larger than a share or the whole is granted when it is alone.
 */
public final class Quota {
    /** Whose share something counts against. Without a user it counts only against the namespace's. */
    public record Holder(String namespace, @Nullable String user) {}

    private final String what;
    private final long capacity;
    private final long share;
    private final int maxWaiting;
    private final Duration patience;
    private final Map<String, Long> usedBy = new HashMap<>();
    private final Map<Holder, Long> usedByUser = new HashMap<>();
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
        return new Quota(what, capacity, shareOf(capacity), maxWaiting, patience);
    }

    /** A lease that holds nothing yet. Its owner must close it. */
    public Lease lease(String namespace) {
        return lease(new Holder(namespace, null));
    }

    public Lease lease(Holder holder) {
        return new Lease(holder);
    }

    /** Does work that takes one unit. Once begun it runs to its end, and keeps the unit, even if this is cancelled. */
    public <T> Uni<T> spendOne(String namespace, Supplier<Uni<T>> work) {
        return spendOne(new Holder(namespace, null), work);
    }

    public <T> Uni<T> spendOne(Holder holder, Supplier<Uni<T>> work) {
        return Uni.createFrom().deferred(() -> {
            Lease lease = lease(holder);
            return lease.await(1)
                    .onFailure()
                    .invoke(lease::close)
                    .onCancellation()
                    .invoke(lease::close)
                    .chain(() -> Unis.uncancellable(Uni.createFrom()
                            .<T>deferred(work::get)
                            .onTermination()
                            .invoke(lease::close)));
        });
    }

    private static long shareOf(long whole) {
        return whole - Math.max(1, whole / 4);
    }

    private static @Nullable Long sum(long held, long added) {
        return held + added == 0 ? null : held + added;
    }

    private boolean withinUsersShare(Holder holder, long amount) {
        long own = usedByUser.getOrDefault(holder, 0L);
        return own == 0 || own + amount <= shareOf(share);
    }

    /** Returns the first in a namespace's queue whose user has not used up its share. */
    private @Nullable Lease firstOf(Set<Lease> queue) {
        Set<Holder> passed = new HashSet<>();
        for (Lease lease : queue) {
            if (passed.add(lease.holder) && withinUsersShare(lease.holder, lease.wanted)) {
                return lease;
            }
        }
        return null;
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
            Lease first = firstOf(queue);
            if (first != null && withinShare(first.namespace, first.wanted)) {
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
        private final Holder holder;
        private final String namespace;
        private long held;
        private long wanted;
        private @Nullable Runnable wake;
        private boolean closed;

        private Lease(Holder holder) {
            this.holder = holder;
            this.namespace = holder.namespace();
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
                        && withinUsersShare(holder, amount)
                        && !hasOthersAhead()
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
                    Set<Lease> queue = waiting.getOrDefault(namespace, Set.of());
                    if (queue.size() >= maxWaiting
                            || (holder.user() != null && ownIn(queue) >= Math.max(1, shareOf(maxWaiting)))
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
            Executor executor = Unis.currentExecutor();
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

        private boolean hasOthersAhead() {
            Set<Lease> queue = waiting.get(namespace);
            return queue != null && (firstOf(queue) != null || ownIn(queue) > 0);
        }

        private long ownIn(Set<Lease> queue) {
            return queue.stream().filter(lease -> lease.holder.equals(holder)).count();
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
                usedBy.merge(namespace, more, Quota::sum);
                if (holder.user() != null) {
                    usedByUser.merge(holder, more, Quota::sum);
                }
            }
        }

        private Problem overloaded() {
            return ErrorCode.OVERLOADED.problem("There is no room for more " + what + " now. Try again shortly.");
        }
    }
}
