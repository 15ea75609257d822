package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.access.Caller;
import io.propstore.command.Call;
import io.propstore.command.Commands;
import io.propstore.command.Input;
import io.propstore.concurrent.Unis;
import io.propstore.event.Trace;
import io.propstore.expression.Budget;
import io.propstore.json.Json;
import io.propstore.path.PropertyPath;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Transaction;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run at the start of a segment: the steps up to the next outside call, wait, {@code finally} or end, which are one
 * transaction. It is immutable, so a segment whose transaction did not commit can be run again.
 */
public final class Execution {
    /** How the pause ended, for the step that waits for it. */
    record Reply(JsonNode value, @Nullable Problem failure, long nanos) {}

    private final Engine engine;
    private final State state;
    private final @Nullable Reply reply;

    Execution(Engine engine, State state, @Nullable Reply reply) {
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
        return advance(actor.caller(), actor.trace(), new WritingStore((Transaction) actor.store(), true));
    }

    /**
     * Makes the outside call, or sits out the wait, if there is one. It does not block and uses no transaction. A call
     * that fails is an outcome of the next segment, where the step's {@code onError} applies.
     */
    public Uni<Execution> resume(Actor actor) {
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
        return Json.write(state.save());
    }

    boolean isInFinally() {
        Frame outermost = state.frames().get(0);
        return outermost.position() > outermost.pipeline().blocks().finallyAt();
    }

    Forecast forecast() {
        return new Forecast(state);
    }

    Outcome advance(Caller caller, Trace trace, SegmentStore store) {
        Pause pause = state.pause();
        if (pause != null && pause.arguments() != null && reply == null) {
            return new Outcome.Suspended(this, state.recorder().journal());
        }
        PipelineLimits limits = engine.limits();
        try (Budget budget = engine.expressions()
                .budget(store instanceof WritingStore ? limits.runWritingTime() : limits.runReadingTime())) {
            State copy = state.copy();
            copy.setPause(null);
            return new Interpreter(new Segment(engine, copy, new Actor(caller, trace, store), store, budget), reply)
                    .run();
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
