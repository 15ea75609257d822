package io.propstore.trigger;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.propstore.access.Caller;
import io.propstore.event.Event;
import io.propstore.event.Trace;
import io.propstore.json.Json;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Execution;
import io.propstore.pipeline.Executions;
import io.propstore.pipeline.Journal;
import io.propstore.pipeline.Outcome;
import io.propstore.pipeline.Pipelines;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.propstore.property.Transaction;
import io.propstore.telemetry.Tracing;
import io.propstore.trigger.Fate.Baggage;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run's next segment, inside the runner's transaction. It blocks, so it belongs on a worker thread. */
final class Attempt {
    /** What all attempts work with. */
    @Singleton
    record Shared(
            Pipelines pipelines,
            Executions executions,
            QueueRepository queue,
            Retries retries,
            RunSettings settings,
            TriggerLimits limits,
            SharedStore store,
            Tracing tracing) {}

    /**
     * What an attempt starts from.
     *
     * @param event as the author sees it; empty for a job, and for a run that carries its event in its baggage
     * @param denied whether the author may not read the event, which is then kept only for a retry
     * @param resumed the execution that this replica has just made an outside call for
     */
    record Start(
            Run run,
            ListenerRepository.Saved saved,
            Caller author,
            Optional<Event> event,
            boolean denied,
            Baggage baggage,
            Optional<Resumed> resumed) {}

    private final Shared shared;
    private final Transaction transaction;
    private final Start start;
    private final Run run;
    private final Listener listener;
    private final Chain chain;
    private final Report before;
    private final Report.Sight sight;
    private Run.Progress progress;
    private long firstRevision;
    private Actor actor;
    private Span span = Span.getInvalid();
    private @Nullable Execution execution;

    Attempt(Shared shared, Transaction transaction, Start start) {
        this.shared = shared;
        this.transaction = transaction;
        this.start = start;
        this.run = start.run();
        this.listener = start.saved().listener();
        this.chain = Chain.of(
                        run.trace().chain(),
                        run.cause() == null ? name() : run.cause().id().toString())
                .then(listener.path());
        this.actor = new Actor(start.author(), new Trace(run.trace().id(), chain.text()), transaction);
        this.before = Report.of(start.baggage().journal());
        this.sight = new Report.Sight(before);
        this.progress = run.progress();
        start.event().map(Event::subject).ifPresent(subject -> {
            sight.note(Optional.ofNullable(subject.path()));
            Optional.ofNullable(subject.vacated()).ifPresent(path -> sight.note(Optional.of(path)));
        });
        // Where a move came from is not known without its event, so such a run counts as having seen more.
        run.carriedEvent().filter(_ -> start.baggage().journal() == null).ifPresent(cause -> {
            sight.note(Optional.ofNullable(cause.path()).map(path -> new PropertyPath(transaction.namespace(), path)));
            if (Event.MOVED.equals(cause.key())) {
                sight.note(Optional.empty());
            }
        });
    }

    /** The paths to load ahead. What is wrong with the run shows when it is made. */
    List<PropertyPath> likelyPaths() {
        try {
            return start.denied() ? List.of() : execution().likelyPaths(actor);
        } catch (Problem e) {
            return List.of();
        }
    }

    Fate make() {
        if (start.denied()
                && start.baggage().checkpoint() == null
                && start.baggage().cleanup() == null) {
            return abandon("The listener's author " + Problem.quote(listener.author())
                    + " may no longer read this event. Restore that right and retry the run,"
                    + " or store the listener again to go on without such events.");
        }
        firstRevision = transaction.revision();
        long resumed = start.resumed()
                .map(Resumed::execution)
                .map(Execution::resumeNanos)
                .orElse(0L);
        progress = progress.begun(transaction.clock() - TimeUnit.NANOSECONDS.toMillis(resumed))
                .afterWork(resumed);
        span = start.resumed()
                .flatMap(Resumed::span)
                .orElseGet(() -> shared.tracing().following(run.trace(), "run", SpanKind.CONSUMER));
        if (!span.isRecording()) {
            return decide();
        }
        actor = new Actor(actor.caller(), Tracing.within(span, actor.trace()), transaction);
        Fate fate = decide();
        if (!(fate instanceof Fate.Dropped || isPreempted(fate))) {
            span.updateName("run " + listener.path().local())
                    .setAttribute("propstore.namespace", transaction.namespace())
                    .setAttribute("propstore.run.id", run.id())
                    .setAttribute("propstore.run.attempt", progress.attempts())
                    .setStatus(fate.isFailure() ? StatusCode.ERROR : StatusCode.UNSET)
                    .end();
        }
        return fate;
    }

    private static boolean isPreempted(Fate fate) {
        return fate instanceof Fate.Held held
                && held.waitsFor() instanceof Wait.Lease lease
                && lease.kind() == Wait.Kind.SPECULATION;
    }

    private Fate decide() {
        try {
            return settle(
                    isSuspect() ? advanceGuarded() : advance(execution()),
                    start.baggage().cleanup() != null);
        } catch (Problem e) {
            if (e.code().isTemporary()) {
                throw e;
            }
            return park(e, before.journal());
        }
    }

    /** Ends the run as failed, without trying it. */
    Fate abandon(String reason) {
        progress = progress.begun(transaction.clock());
        return park(ErrorCode.PIPELINE_FAILED.problem(reason), before.journal());
    }

    private Fate park(Problem failure, Journal journal) {
        String event = start.event().map(Event::json).orElse(start.baggage().event());
        Baggage baggage =
                new Baggage(error(failure), report(journal), start.baggage().checkpoint(), null, event);
        return new Fate.Ended(run, listener, true, start.denied(), progress, transaction.clock(), baggage);
    }

    private Execution execution() {
        if (execution == null) {
            String checkpoint = start.baggage().cleanup() == null
                    ? start.baggage().checkpoint()
                    : start.baggage().cleanup();
            execution = start.resumed()
                    .map(Resumed::execution)
                    .orElseGet(() ->
                            checkpoint == null ? begin() : shared.executions().restore(checkpoint));
        }
        return execution;
    }

    private Execution begin() {
        String event = start.event().map(Event::json).orElse(start.baggage().event());
        return shared.executions()
                .start(
                        shared.pipelines().parse(start.saved().text()),
                        listener.path(),
                        name(),
                        event == null ? null : Json.parse(event));
    }

    /** Differs from every other run's, in other installations too. */
    private String name() {
        return listener.uuid() + "-" + run.id();
    }

    private Outcome advance(Execution next) {
        long began = System.nanoTime();
        Outcome outcome = transaction.observed(sight::note, () -> next.advance(actor));
        progress = progress.afterWork(System.nanoTime() - began);
        return outcome;
    }

    private boolean isSuspect() {
        return run.progress().attempts() == 0
                && (chain.isCycle()
                        || chain.listeners().size() > shared.limits().chainDepth());
    }

    /** The guard speaks after the filter has, since a filter is the usual way for a listener to ignore its own writes. */
    private Outcome advanceGuarded() {
        return transaction
                .atomically(() -> Uni.createFrom().item(() -> {
                    Outcome outcome = advance(execution());
                    if (!(outcome instanceof Outcome.Unwanted || outcome instanceof Outcome.Preempted)) {
                        guardChain();
                    }
                    return outcome;
                }))
                .await()
                .indefinitely();
    }

    private void guardChain() {
        String namespace = transaction.namespace();
        TriggerLimits limits = shared.limits();
        if (chain.listeners().size() > limits.chainDepth()) {
            throw chainFailure("is deeper than " + limits.chainDepth());
        }
        if (transaction
                        .read(namespace, () -> shared.queue().countCycle(namespace, chain))
                        .await()
                        .indefinitely()
                > limits.chainCycles()) {
            throw chainFailure("has had " + limits.chainCycles() + " runs of listeners that set themselves off");
        }
    }

    private Problem chainFailure(String fault) {
        chain.listeners().forEach(path -> sight.note(Optional.of(new PropertyPath(transaction.namespace(), path))));
        return ErrorCode.PIPELINE_FAILED.problem("The chain of runs " + fault + ": " + chain
                + ". Give a listener a 'path' or 'filter' that its own writes do not match.");
    }

    private Fate settle(Outcome outcome, boolean givenUp) {
        return switch (outcome) {
            case Outcome.Suspended(Execution next, Journal journal) -> suspend(next, journal, givenUp);
            case Outcome.Preempted(Execution next, Journal journal) -> preempt(next, journal, givenUp);
            case Outcome.Failed failed -> givenUp ? park(failed.failure(), failed.journal()) : fail(failed);
            case Outcome.GivenUp ended -> park(ended.failure(), ended.journal());
            case Outcome.Unwanted _ when !run.progress().wasSeen() -> new Fate.Dropped(run);
            default ->
                new Fate.Ended(
                        run,
                        listener,
                        false,
                        start.denied(),
                        progress,
                        transaction.clock(),
                        new Baggage(null, report(outcome.journal()), null, null, null));
        };
    }

    private Fate suspend(Execution next, Journal journal, boolean givenUp) {
        if (!givenUp && (transaction.revision() > firstRevision || execution().hasCalled())) {
            progress = progress.afterCommit();
        }
        long pause = next.remainingWait().toMillis();
        Wait wait = pause > 0
                ? new Wait.Pause(transaction.clock() + pause)
                : lease(next.awaitsCall() ? Wait.Kind.CALL : Wait.Kind.COMMIT, next);
        return new Fate.Held(run, progress, wait, checkpointed(next, journal, givenUp));
    }

    /** The segment has not happened, so it is no attempt and needs no checkpoint, unless the run was given up before it. */
    private Fate preempt(Execution next, Journal journal, boolean givenUp) {
        Wait wait = lease(Wait.Kind.SPECULATION, next);
        if (givenUp) {
            return new Fate.Held(run, progress, wait, checkpointed(next, journal, true));
        }
        return new Fate.Held(
                run, run.progress().afterWork(progress.worked() - run.progress().worked()), wait, start.baggage());
    }

    private Wait lease(Wait.Kind kind, Execution next) {
        Optional<Span> open = kind == Wait.Kind.SPECULATION ? Optional.of(span) : Optional.empty();
        Actor outside = new Actor(actor.caller(), actor.trace(), shared.store());
        return new Wait.Lease(
                transaction.clock() + shared.settings().lease().toMillis(),
                kind,
                () -> next.resume(outside).map(after -> new Resumed(after, open)));
    }

    private Baggage checkpointed(Execution next, Journal journal, boolean givenUp) {
        Baggage old = start.baggage();
        String checkpoint = next.checkpoint();
        return new Baggage(
                old.error(),
                report(journal),
                givenUp ? old.checkpoint() : checkpoint,
                givenUp ? checkpoint : null,
                null);
    }

    private Fate fail(Outcome.Failed failed) {
        boolean outage = failed.failure().isTransient();
        Run.Progress after = progress.failed(outage);
        OptionalLong retry = failed.failure().isPastLimit() && !outage
                ? OptionalLong.empty()
                : shared.retries().next(after, outage, transaction.clock());
        if (retry.isEmpty()) {
            return failed.cleanup()
                    .map(cleanup -> settle(advance(cleanup), true))
                    .orElseGet(() -> park(failed.failure(), failed.journal()));
        }
        Baggage baggage = new Baggage(
                error(failed.failure()),
                report(failed.journal()),
                start.baggage().checkpoint(),
                null,
                null);
        return new Fate.Held(run, after, new Wait.Retry(retry.getAsLong()), baggage);
    }

    private String report(Journal journal) {
        return Json.write(sight.report(journal, start.author()));
    }

    /** A text column has no room for a NUL. */
    private static String error(Problem failure) {
        return failure.detail().replace('\0', '\uFFFD');
    }
}
