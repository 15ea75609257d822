package io.propstore.trigger;

import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.event.HeadRepository;
import io.propstore.pipeline.Pipeline;
import io.propstore.pipeline.Pipelines;
import io.propstore.pipeline.StepFailure;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Queues a run for each job whose time has come. Ticks that passed meanwhile come to one run. */
@Singleton
class Jobs {
    private static final int AT_ONCE = 100;

    private final Database database;
    private final ListenerRepository listeners;
    private final HeadRepository heads;
    private final Pipelines pipelines;
    private final Runners runners;

    Jobs(Database database, ListenerRepository listeners, HeadRepository heads, Pipelines pipelines, Runners runners) {
        this.database = database;
        this.listeners = listeners;
        this.heads = heads;
        this.pipelines = pipelines;
        this.runners = runners;
    }

    static @Nullable Long nextFire(Pipeline pipeline, long after) {
        return pipeline.schedule()
                .flatMap(schedule -> schedule.nextAfter(Instant.ofEpochMilli(after)))
                .map(Instant::toEpochMilli)
                .orElse(null);
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> fireDue() {
        return Cleanup.quietly(database.session(session -> listeners.namespacesWithDueJobs())
                .chain(namespaces -> Cleanup.inEach(namespaces, namespace -> Unis.repeat(() -> fireSome(namespace)))));
    }

    private Uni<Boolean> fireSome(String namespace) {
        return database.transaction(session -> heads.read(namespace)
                        .chain(head -> listeners
                                .claimDueJobs(namespace, AT_ONCE)
                                .call(jobs -> Unis.each(
                                        jobs,
                                        job -> Unis.onWorker(() -> next(job, head.now()))
                                                .chain(next -> session.run(
                                                        () -> listeners.fire(namespace, job, next.orElse(null))))))))
                .invoke(() -> runners.wake(namespace))
                .map(jobs -> jobs.size() == AT_ONCE);
    }

    /** A job whose text no longer passes the check fires one last time, and that run tells why. */
    private Optional<Long> next(ListenerRepository.DueJob job, long now) {
        try {
            return Optional.ofNullable(nextFire(pipelines.parse(job.text()), now));
        } catch (StepFailure e) {
            return Optional.empty();
        }
    }
}
