package io.propstore.trigger;

import io.propstore.pipeline.Execution;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The outside calls that this replica makes for one namespace's runs, a limited number at a time for each listener. */
final class Calls {
    /** Runs beyond so many find their way back when their lease ends. */
    private static final int REMEMBERED = 100_000;

    /** One listener's calls. */
    private static final class Line {
        final Set<Run.Turn> underWay = new HashSet<>();
        final Map<Long, Run.Turn> waiting = new LinkedHashMap<>();
    }

    private final int perListener;
    private final Runnable onReady;
    private final Map<UUID, Line> lines = new HashMap<>();
    private final Map<Run.Turn, Optional<Execution>> ready = new LinkedHashMap<>();

    Calls(int perListener, Runnable onReady) {
        this.perListener = perListener;
        this.onReady = onReady;
    }

    /** Makes a run's call now, or has the run taken up again when there is room for it. */
    synchronized void make(Run run, Supplier<Uni<Execution>> call) {
        Run.Turn turn = new Run.Turn(run.id(), run.turn() + 1);
        Line line = lines.computeIfAbsent(run.listenerUuid(), uuid -> new Line());
        line.waiting.remove(run.id());
        if (line.underWay.size() >= perListener) {
            if (line.waiting.size() < REMEMBERED) {
                line.waiting.put(run.id(), turn);
            }
            return;
        }
        line.underWay.add(turn);
        Uni.createFrom()
                .<Execution>deferred(call::get)
                .subscribe()
                .with(execution -> answered(turn, execution), failure -> {
                    Log.error(
                            "An outside call failed in an unforeseen way, and is made again when its lease ends",
                            failure);
                    forget(List.of(turn));
                });
    }

    /** The runs to take up next: those whose call has ended, and as many waiting ones as there is room for. */
    synchronized Map<Run.Turn, Optional<Execution>> ready() {
        Map<Run.Turn, Optional<Execution>> next = new HashMap<>(ready);
        lines.values()
                .forEach(line -> line.waiting.values().stream()
                        .limit(Math.max(0, perListener - line.underWay.size()))
                        .forEach(turn -> next.put(turn, Optional.empty())));
        return next;
    }

    /** The runs whose leases are to be kept up. */
    synchronized List<Run.Turn> underWay() {
        return lines.values().stream().flatMap(line -> line.underWay.stream()).toList();
    }

    /** The runs that are under way or wait for room. */
    synchronized List<Run.Turn> leased() {
        return lines.values().stream()
                .flatMap(line -> Stream.concat(line.underWay.stream(), line.waiting.values().stream()))
                .toList();
    }

    /** For runs that have moved on, here or on another replica. */
    synchronized void forget(Collection<Run.Turn> turns) {
        for (Run.Turn turn : turns) {
            ready.remove(turn);
            for (Line line : lines.values()) {
                line.underWay.remove(turn);
                line.waiting.remove(turn.id(), turn);
            }
        }
        lines.values().removeIf(line -> line.underWay.isEmpty() && line.waiting.isEmpty());
    }

    private synchronized void answered(Run.Turn turn, Execution execution) {
        ready.put(turn, Optional.of(execution));
        onReady.run();
    }
}
