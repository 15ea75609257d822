package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.access.Caller;
import io.propstore.command.Call;
import io.propstore.command.Commands;
import io.propstore.command.Input;
import io.propstore.concurrent.Unis;
import io.propstore.event.Trace;
import io.propstore.expression.Budget;
import io.propstore.json.Lossless;
import io.propstore.path.PropertyPath;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Transaction;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A run at the start of a segment: the steps up to the next outside call, wait, {@code finally} or end, which are one
 * transaction. It is immutable, so a segment whose transaction did not commit can be run again.
 *
 * <p>A segment that holds the head for long is {@linkplain Preemption preempted} and runs again on a snapshot. Only its
 * reads and writes are then replayed with the head. If they turn out differently, it runs a last time, with the head.
 */
public final class Execution {
    /** How the pause ended, for the step that waits for it. */
    record Reply(JsonNode value, @Nullable Problem failure, long nanos) {}

    private final Engine engine;
    private final State state;
    private final @Nullable Reply reply;

    /** Whether the segment was preempted, and is yet to run on a snapshot. */
    private final boolean preempted;

    private final @Nullable Speculation speculation;
    private final long resumeNanos;

    Execution(Engine engine, State state, @Nullable Reply reply) {
        this(engine, state, reply, false, null, reply == null ? 0 : reply.nanos());
    }

    private Execution(
            Engine engine,
            State state,
            @Nullable Reply reply,
            boolean preempted,
            @Nullable Speculation speculation,
            long resumeNanos) {
        this.preempted = preempted;
        this.speculation = speculation;
        this.resumeNanos = resumeNanos;
        this.engine = engine;
        this.state = state;
        this.reply = reply;
    }

    /** The paths that the next segment is likely to use, to be loaded ahead. It belongs on a worker thread. */
    public List<PropertyPath> likelyPaths(Actor actor) {
        return new Forecast(state).paths(actor, engine.expressions());
    }

    /**
     * Runs one segment, and blocks. An execution with an outside call to make stays suspended. It throws only if the
     * database fails.
     *
     * @param actor its store is a {@link Transaction} whose work runs queries
     */
    public Outcome advance(Actor actor) {
        Transaction transaction = (Transaction) actor.store();
        if (speculation instanceof Speculation.Unchanged unchanged) {
            unchanged.reads().forEach(transaction::observe);
        }
        return advance(actor.caller(), actor.trace(), new WritingStore(transaction, true), true);
    }

    /** Whether it is suspended at an outside call that is yet to be made. */
    public boolean awaitsCall() {
        Pause pause = state.pause();
        return pause != null && pause.arguments() != null && reply == null;
    }

    /** What is left of the wait that it is suspended at. */
    public Duration remainingWait() {
        Pause pause = state.pause();
        return Duration.ofMillis(pause == null ? 0 : Math.max(0, pause.until() - System.currentTimeMillis()));
    }

    /** Whether it holds the result of an outside call that succeeded. */
    public boolean hasCalled() {
        return reply != null && reply.failure() == null;
    }

    /** The time that {@link #resume} spent on the outside call, or on running the segment without the head. */
    public long resumeNanos() {
        return resumeNanos;
    }

    /**
     * Makes the outside call, sits out the wait, or runs a preempted segment. It does not block and holds no lock. A call
     * that fails is an outcome of the next segment, where the step's {@code onError} applies.
     */
    public Uni<Execution> resume(Actor actor) {
        if (preempted) {
            String owner = requireNonNullElse(
                    state.frames().getFirst().source().path(), actor.caller().name());
            AtomicLong nanos = new AtomicLong();
            return engine.speculator()
                    .run(actor.caller().namespace(), owner, transaction -> speculate(actor, transaction, nanos))
                    .map(made -> new Execution(engine, state, reply, false, made, nanos.get()));
        }
        Pause pause = state.pause();
        if (pause == null
                || reply != null
                || (pause.arguments() == null && pause.until() <= System.currentTimeMillis())) {
            return Unis.of(this);
        }
        return Uni.createFrom().deferred(() -> {
            long start = System.nanoTime();
            Budget budget = engine.expressions()
                    .budget(engine.limits().runWait().plus(engine.limits().runReadingTime()));
            return Unis.done()
                    .invoke(() -> budget.retain(state.weight()))
                    .chain(() -> pause.arguments() == null
                            ? sleep(pause)
                            : call(pause, actor, budget).map(value -> replied(value, null, start)))
                    .onFailure(Problem.class)
                    .recoverWithItem(failure -> replied(NullNode.getInstance(), failure, start))
                    .onTermination()
                    .invoke(budget::close);
        });
    }

    /** JSON text from which {@link Executions#restore} makes it again, with its call still to be made. */
    public String checkpoint() {
        return Lossless.write(state.save());
    }

    boolean isInFinally() {
        Frame outermost = state.frames().get(0);
        return outermost.position() > outermost.pipeline().blocks().finallyAt();
    }

    Forecast forecast() {
        return new Forecast(state);
    }

    Outcome advance(Caller caller, Trace trace, SegmentStore store) {
        return advance(caller, trace, store, false);
    }

    private Outcome advance(Caller caller, Trace trace, SegmentStore store, boolean background) {
        if (awaitsCall()) {
            return new Outcome.Suspended(this, state.recorder().journal());
        }
        if (speculation instanceof Speculation.Unchanged unchanged) {
            return unchanged.outcome();
        }
        if (speculation instanceof Speculation.Changed changed
                && changed.replay(
                        authors -> engine.bound(caller, authors).await().indefinitely(),
                        store,
                        new Reads(state.reads().revisions()))) {
            return changed.outcome();
        }
        Consumer<Budget> onCheck = speculation == null && store instanceof WritingStore writing
                ? new Preemption(writing.transaction(), background)
                : _ -> {};
        try {
            return interpret(state.copy(), caller, trace, store, onCheck);
        } catch (Preemption.Signal _) {
            return new Outcome.Preempted(
                    new Execution(engine, state, reply, true, null, 0),
                    state.recorder().journal());
        }
    }

    private Speculation speculate(Actor actor, Transaction transaction, AtomicLong nanos) {
        long start = System.nanoTime();
        try (Budget memory = engine.expressions().budget(engine.limits().runWritingTime())) {
            SpeculativeStore store = new SpeculativeStore(transaction, memory);
            State copy = state.copy();
            return store.run(
                    copy,
                    () -> interpret(
                            copy,
                            actor.caller(),
                            actor.trace(),
                            store,
                            engine.speculator().throttle()));
        } finally {
            nanos.set(System.nanoTime() - start);
        }
    }

    private Outcome interpret(State copy, Caller caller, Trace trace, SegmentStore store, Consumer<Budget> onCheck) {
        PipelineLimits limits = engine.limits();
        try (Budget budget = engine.expressions()
                .budget(store instanceof ReadingStore ? limits.runReadingTime() : limits.runWritingTime())) {
            budget.onCheck(onCheck);
            copy.setPause(null);
            Outcome outcome = new Interpreter(
                            new Segment(engine, copy, new Actor(caller, trace, store), store, budget), reply)
                    .run();
            if (outcome instanceof Outcome.Failed failed && budget.isExceeded()) {
                failed.failure().setPastLimit();
            }
            return outcome;
        }
    }

    /** The same execution, in which the step that comes next fails for good. */
    Execution failing(Problem failure) {
        return new Execution(engine, state, new Reply(NullNode.getInstance(), new Interpreter.Final(failure), 0));
    }

    private Execution replied(JsonNode value, @Nullable Problem failure, long start) {
        return new Execution(engine, state, new Reply(value, failure, System.nanoTime() - start));
    }

    private Uni<Execution> sleep(Pause pause) {
        return Unis.of(this)
                .onItem()
                .delayIt()
                .by(Duration.ofMillis(Math.max(1, pause.until() - System.currentTimeMillis())));
    }

    private Uni<JsonNode> call(Pause pause, Actor actor, Budget budget) {
        Frame frame = state.innermost();
        Step step = frame.step();
        return engine.bound(actor.caller(), frame.source().authors()).chain(caller -> {
            Call call = new Call(
                    actor.as(caller),
                    new Input.Data(pause.input()),
                    Optional.ofNullable(state.origin().location()));
            Record parameters = engine.commands().bind(step.declaration(), requireNonNull(pause.arguments()), caller);
            return step.asOutside().call(parameters, Commands.admit(step.declaration(), call), state.callKey(), budget);
        });
    }
}
