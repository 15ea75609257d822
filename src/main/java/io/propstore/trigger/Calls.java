package io.propstore.trigger;

import com.google.common.collect.ImmutableMultiset;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What this replica does outside transactions for one namespace's runs: their outside calls, of which each listener has a
 * limited number at a time, and their preempted segments. Runs that wait for a slot are known only to the database.
 */
final class Calls {
    /** A listener with a segment that has been running for this long starts no further run meanwhile. */
    private static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private record Call(UUID listener, Wait.Kind kind, long started) {}

    /**
     * The listeners' slots at one moment.
     *
     * @param slow listeners that are busy with a long segment
     * @param backlogged listeners that may have queued runs
     */
    record Slots(int perListener, ImmutableMultiset<UUID> taken, Set<UUID> slow, Set<UUID> backlogged) {
        int free(UUID listener) {
            return slow.contains(listener) ? 0 : Math.max(0, perListener - taken.count(listener));
        }

        /** How many queued runs each listener has room for. */
        Map<UUID, Integer> wanted() {
            return backlogged.stream()
                    .filter(listener -> free(listener) > 0)
                    .collect(Collectors.toMap(listener -> listener, this::free));
        }
    }

    private final int perListener;
    private final Runnable onReady;
    private final Map<Run.Turn, Call> underWay = new HashMap<>();
    private final Map<Run.Turn, Resumed> ready = new HashMap<>();
    private final Set<UUID> backlogged = new HashSet<>();

    Calls(int perListener, Runnable onReady) {
        this.perListener = perListener;
        this.onReady = onReady;
    }

    synchronized void start(Run run, Wait.Lease lease) {
        Run.Turn turn = new Run.Turn(run.id(), run.turn() + 1);
        underWay.put(turn, new Call(run.listenerUuid(), lease.kind(), System.nanoTime()));
        Uni.createFrom()
                .<Resumed>deferred(lease.resume()::get)
                .subscribe()
                .with(resumed -> ended(turn, resumed), failure -> {
                    Log.error(
                            "An outside call failed in an unforeseen way, and is made again when its lease ends",
                            failure);
                    abandon(turn);
                });
    }

    /** The runs whose call has ended, each with the execution that holds the result. */
    synchronized Map<Run.Turn, Resumed> ready() {
        return Map.copyOf(ready);
    }

    synchronized Slots slots() {
        long now = System.nanoTime();
        return new Slots(
                perListener,
                underWay.values().stream().map(Call::listener).collect(ImmutableMultiset.toImmutableMultiset()),
                underWay.values().stream()
                        .filter(call -> call.kind() == Wait.Kind.SPECULATION && now - call.started() > SLOW_NANOS)
                        .map(Call::listener)
                        .collect(Collectors.toSet()),
                Set.copyOf(backlogged));
    }

    synchronized void addBacklog(UUID listener) {
        backlogged.add(listener);
    }

    synchronized void setBacklogs(Collection<UUID> listeners) {
        backlogged.clear();
        backlogged.addAll(listeners);
    }

    /** The runs whose leases are to be kept up. */
    synchronized List<Run.Turn> leased() {
        return Stream.concat(underWay.keySet().stream(), ready.keySet().stream())
                .toList();
    }

    /** For ready runs that have moved on, here or on another replica. */
    synchronized void forget(Collection<Run.Turn> turns) {
        turns.forEach(ready::remove);
    }

    private synchronized void abandon(Run.Turn turn) {
        underWay.remove(turn);
    }

    private synchronized void ended(Run.Turn turn, Resumed resumed) {
        underWay.remove(turn);
        ready.put(turn, resumed);
        onReady.run();
    }
}
