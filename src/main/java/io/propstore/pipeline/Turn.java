package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.access.Caller;
import io.propstore.command.Call;
import io.propstore.command.Commands;
import io.propstore.command.Input;
import io.propstore.command.Result;
import io.propstore.expression.Budget;
import io.propstore.expression.Scope;
import io.propstore.expression.Values;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.flow.Conditions;
import io.propstore.pipeline.flow.Flow;
import io.propstore.pipeline.flow.FlowCommand;
import io.propstore.pipeline.flow.Level;
import io.propstore.property.Actor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One turn of one step: it works out the arguments, runs the command and says which step comes next. */
final class Turn implements Flow {
    private final Segment segment;
    private final Frame frame;
    private final Step step;
    private final Scope scope;
    private final boolean maySuspend;
    private int next;
    private boolean declined;

    Turn(Segment segment, Frame frame, Scope scope, boolean maySuspend) {
        this.segment = segment;
        this.frame = frame;
        this.step = frame.step();
        this.scope = scope;
        this.maySuspend = maySuspend;
        this.next = frame.position() + 1;
    }

    void take() {
        Argument condition = step.condition();
        if (condition != null && !Conditions.holds(value(condition))) {
            next = blocks().after(frame.position());
            return;
        }
        Map<String, JsonNode> arguments = new LinkedHashMap<>();
        step.given().forEach((name, given) -> arguments.put(name, given.known().orElseGet(() -> evaluate(name))));
        budget().temporarily(() -> {
            run(arguments);
            return step;
        });
    }

    /** The position of the step to go on with; its own while it waits for an outside call. */
    int next() {
        return next;
    }

    boolean isDeclined() {
        return declined;
    }

    @Override
    public JsonNode input() {
        Argument input = step.input();
        return input == null ? frame.body() : value(input);
    }

    @Override
    public Budget budget() {
        return segment.budget();
    }

    @Override
    public JsonNode evaluate(String name) {
        return evaluateIn(scope, name);
    }

    @Override
    public JsonNode evaluate(String name, JsonNode record) {
        return evaluateIn(scope.withFields(record), name);
    }

    @Override
    public void answer(JsonNode result) {
        requireNonNullElse(step.output(), Output.BODY).write(result, frame, segment.memory());
    }

    @Override
    public void setVariable(String name, JsonNode value) {
        frame.setVariable(name, value, segment.memory());
    }

    @Override
    public void log(Level level, String message) {
        segment.log(level, step.place().step(), message);
    }

    @Override
    public void skipBranch() {
        next = blocks().partner(frame.position()) + 1;
    }

    @Override
    public void loop(JsonNode items, String as) {
        frame.beginLoop(items, as, segment.memory());
    }

    @Override
    public void repeat() {
        if (frame.repeat(segment.memory())) {
            next = blocks().partner(frame.position()) + 1;
        }
    }

    @Override
    public void exit() {
        next = frame.exit();
    }

    @Override
    public void commit() {
        if (isOutermost()) {
            segment.state().setPause(Pause.NONE);
        }
    }

    @Override
    public void call(PropertyPath path, ObjectNode vars) {
        segment.push(scope, path, input(), vars);
    }

    @Override
    public boolean isTriggered() {
        return isOutermost() && !segment.state().origin().event().isNull();
    }

    @Override
    public void decline() {
        declined = true;
    }

    private void run(Map<String, JsonNode> arguments) {
        Commands commands = segment.engine().commands();
        Caller caller = scope.actor().caller();
        if (step.command() instanceof FlowCommand) {
            step.asFlow().run(commands.bind(step.declaration(), arguments, caller), this);
            return;
        }
        // What a writing command looks up for itself is not something that the run has seen.
        Actor actor = step.writes() ? new Actor(caller, scope.actor().trace(), segment.store()) : scope.actor();
        JsonNode input = input();
        Call call = new Call(actor, new Input.Data(input), segment.location());
        if (step.command() instanceof OutsideCommand) {
            Commands.admit(step.declaration(), call);
            step.asOutside().check(commands.bind(step.declaration(), arguments, caller));
            suspend(new Pause(0, arguments, input));
            return;
        }
        Result result = scope.await(commands.run(step.declaration().name(), arguments, call));
        if (step.writes() && step.output() != null) {
            segment.store().noteResultUsed();
        }
        if (!step.writes() || step.output() != null) {
            answer(Results.data(result, scope));
        }
    }

    private void suspend(Pause call) {
        if (!maySuspend) {
            throw Values.failure(
                    "A pipeline that gives an expression its data cannot make an outside call. Make the call in a step before.");
        }
        segment.state().setPause(call);
        next = frame.position();
    }

    private JsonNode evaluateIn(Scope names, String name) {
        budget().checkTime();
        return requireNonNull(step.given().get(name)).evaluate(names, segment.memory());
    }

    private JsonNode value(Argument argument) {
        return argument.evaluate(scope, UnaryOperator.identity(), segment.memory());
    }

    private boolean isOutermost() {
        return segment.state().frames().size() == 1;
    }

    private Blocks blocks() {
        return frame.pipeline().blocks();
    }
}
