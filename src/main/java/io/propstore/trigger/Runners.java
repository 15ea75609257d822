package io.propstore.trigger;

import io.propstore.concurrent.Pump;
import io.propstore.concurrent.Unis;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a runner for each namespace, and wakes those that have work: their own retries, or what other replicas have left. */
@Singleton
class Runners {
    static final String RUNS = "propstore.runs";

    private static final long POLL_MILLIS = 250;
    private static final int RENEWALS_PER_LEASE = 4;

    private final Map<String, Runner> runners = new ConcurrentHashMap<>();
    private final Runner.Shared shared;
    private final Pump poller;
    private final Pump renewer;

    Runners(Runner.Shared shared) {
        this.shared = shared;
        this.poller = new Pump(shared.vertx(), "Polling for runs", this::poll);
        this.renewer = new Pump(
                shared.vertx(),
                "Renewing leases",
                () -> Unis.each(runners.values(), Runner::renewLeases).replaceWith(false));
    }

    void start(@Observes StartupEvent event) {
        List.of("done", "retrying", "failed").forEach(status -> shared.metrics().counter(RUNS, "status", status));
        shared.vertx().setPeriodic(POLL_MILLIS, timer -> poller.wake());
        shared.vertx().setPeriodic(shared.settings().lease().toMillis() / RENEWALS_PER_LEASE, timer -> renewer.wake());
    }

    void stop(@Observes ShutdownEvent event) {
        poller.stop();
        renewer.stop();
        Unis.awaitBriefly(runners.values().stream().map(Runner::stop).toList());
    }

    void wake(String namespace) {
        runner(namespace).wake();
    }

    private Runner runner(String namespace) {
        return runners.computeIfAbsent(namespace, name -> new Runner(name, shared));
    }

    private Uni<Boolean> poll() {
        QueueRepository queue = shared.rounds().queue();
        return shared.database()
                .session(_ -> queue.backlogs()
                        .invoke(backlogs -> {
                            backlogs.keySet().forEach(this::runner);
                            runners.forEach((namespace, runner) ->
                                    runner.setBacklogs(backlogs.getOrDefault(namespace, List.of())));
                        })
                        .chain(queue::namespacesWithWork))
                .invoke(namespaces -> namespaces.forEach(this::wake))
                .replaceWith(false);
    }
}
