package io.propstore.trigger;

import io.micrometer.core.instrument.MeterRegistry;
import io.propstore.concurrent.Pump;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.problem.Problem;
import io.propstore.property.SharedStore;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;

/**
 * Works off one namespace's run queue in rounds. A round holds the namespace's head and commits its runs' changes with
 * their fates, which is why each takes effect once, on however many replicas.
 */
final class Runner {
    private static final int ROUND_SIZE = 256;

    private static final long LONGEST_REST_MILLIS = 20;

    /** What the runners of one replica share. */
    @Singleton
    record Shared(
            Vertx vertx,
            Database database,
            SharedStore store,
            Round.Shared rounds,
            RunSettings settings,
            TriggerLimits limits,
            MeterRegistry metrics) {}

    private final String namespace;
    private final Shared shared;
    private final Pump pump;
    private final Calls calls;

    /** After a round that would not commit, so many runs go alone, to find the one that is to blame. */
    private int alone;

    private OptionalLong fatal = OptionalLong.empty();
    private List<Run> lastRuns = List.of();

    Runner(String namespace, Shared shared) {
        this.namespace = namespace;
        this.shared = shared;
        this.pump = new Pump(shared.vertx(), "Running listeners in " + namespace, this::step);
        this.calls = new Calls(shared.limits().listenerCalls(), pump::wake);
    }

    void wake() {
        pump.wake();
    }

    /** Learns which listeners have queued runs, and takes those up if there is room. */
    void setBacklogs(Collection<UUID> listeners) {
        calls.setBacklogs(listeners);
        if (!listeners.isEmpty() && !calls.slots().wanted().isEmpty()) {
            pump.wake();
        }
    }

    /** Ends its leases, so that another replica takes the runs up at once. */
    Uni<Void> stop() {
        pump.stop();
        return lease(calls.leased(), Duration.ZERO);
    }

    Uni<Void> renewLeases() {
        return lease(calls.leased(), shared.settings().lease());
    }

    private Uni<Void> lease(List<Run.Turn> turns, Duration lease) {
        return turns.isEmpty()
                ? Unis.done()
                : shared.database()
                        .session(session -> shared.rounds().queue().renew(namespace, turns, lease))
                        .replaceWithVoid();
    }

    private Uni<Boolean> step() {
        Round.Order order = new Round.Order(alone > 0 ? 1 : ROUND_SIZE, calls.ready(), calls.slots(), fatal);
        lastRuns = List.of();
        Work<List<Fate>> work = new Work<>(namespace, List.of(), true, transaction -> {
            Round round = new Round(shared.rounds(), transaction, order);
            return round.play().onTermination().invoke(() -> lastRuns = round.runs());
        });
        return shared.store()
                .writeForRuns(work)
                .onFailure(failure -> !(failure instanceof Problem))
                .invoke(this::suspect)
                .chain(fates -> Unis.of(committed(order, fates)).call(() -> rest(fates.size())));
    }

    /** A round costs a dozen statements whatever its size, so the busier it was, the longer the next may gather runs. */
    private Uni<Void> rest(int runs) {
        return runs == 0 || runs >= ROUND_SIZE || alone > 0
                ? Unis.done()
                : Unis.after(shared.vertx(), Math.min(LONGEST_REST_MILLIS, 1 + runs / 3));
    }

    /** Returns whether there may be more to do. */
    private boolean committed(Round.Order order, List<Fate> fates) {
        boolean all = fates.size() == lastRuns.size() && alone == 0;
        alone = Math.max(0, alone - 1);
        fatal = OptionalLong.empty();
        calls.forget(
                all
                        ? order.called().keySet()
                        : fates.stream().map(fate -> fate.run().currentTurn()).toList());
        fates.forEach(this::follow);
        wakeForFirstWait(fates);
        List<Fate> changed =
                fates.stream().filter(fate -> !fate.changesNothing()).toList();
        return !all
                || changed.size() >= ROUND_SIZE
                || changed.stream().anyMatch(fate -> fate.run().held());
    }

    private void follow(Fate fate) {
        switch (fate) {
            case Fate.Held held -> {
                switch (held.waitsFor()) {
                    case Wait.Lease lease -> calls.start(held.run(), lease);
                    case Wait.Slot _ -> calls.addBacklog(held.run().listenerUuid());
                    case Wait.Retry _ -> count("retrying");
                    case Wait.Pause _ -> {}
                }
            }
            case Fate.Queued(Run run) when !run.queued() -> calls.addBacklog(run.listenerUuid());
            case Fate.Ended ended -> count(ended.failed() ? "failed" : "done");
            default -> {}
        }
    }

    /** Polling would find it too, but would stretch a short wait. */
    private void wakeForFirstWait(List<Fate> fates) {
        fates.stream()
                .<Long>mapMulti((fate, dues) -> {
                    if (fate instanceof Fate.Held held && held.waitsFor() instanceof Wait.Pause(Long due)) {
                        dues.accept(due);
                    }
                })
                .min(Long::compare)
                .ifPresent(due ->
                        shared.vertx().setTimer(Math.max(1, due + 1 - System.currentTimeMillis()), _ -> pump.wake()));
    }

    private void count(String status) {
        shared.metrics().counter(Runners.RUNS, "status", status).increment();
    }

    private void suspect() {
        if (lastRuns.size() == 1) {
            fatal = OptionalLong.of(lastRuns.get(0).id());
        }
        alone = lastRuns.size();
    }
}
