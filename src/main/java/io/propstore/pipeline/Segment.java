package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.access.Caller;
import io.propstore.expression.Binding;
import io.propstore.expression.Budget;
import io.propstore.expression.Scope;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.flow.Level;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.propstore.property.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the steps of one segment share: the state that they change, their store and their budget. */
final class Segment {
    /** A section's names mean the same wherever the same pipeline runs with the same rights. */
    private record Use(Frame.Source source, String name) {}

    private final Engine engine;
    private final State state;
    private final Actor actor;
    private final SegmentStore store;
    private final Store reading;
    private final Budget budget;
    private final Memory memory;
    private final Map<List<String>, Caller> callers = new HashMap<>();
    private final Map<Use, Binding> bindings = new HashMap<>();

    Segment(Engine engine, State state, Actor actor, SegmentStore store, Budget budget) {
        this.engine = engine;
        this.state = state;
        this.actor = actor;
        this.store = store;
        this.reading =
                state.frames().get(0).pipeline().mayCommit() ? state.reads().noting(store) : store;
        this.budget = budget;
        this.memory = new Memory(budget, state);
    }

    Engine engine() {
        return engine;
    }

    State state() {
        return state;
    }

    SegmentStore store() {
        return store;
    }

    Budget budget() {
        return budget;
    }

    Memory memory() {
        return memory;
    }

    Optional<String> location() {
        return Optional.ofNullable(state.origin().location());
    }

    /** A frame's names and rights. What is read through its actor counts as read by the run. */
    Scope scope(Frame frame, Section.Run run) {
        Caller caller = callers.computeIfAbsent(
                frame.source().authors(),
                authors -> engine.bound(actor.caller(), authors).await().indefinitely());
        store.noteRights(frame.source().authors(), caller);
        Scope scope = engine.expressions().scope(new Actor(caller, actor.trace(), reading), budget);
        for (Map.Entry<String, Section.Part> name :
                frame.pipeline().preamble().names().entrySet()) {
            scope = scope.with(
                    name.getKey(),
                    bindings.computeIfAbsent(
                            new Use(frame.source(), name.getKey()),
                            use -> name.getValue().bind(use.name(), run)));
        }
        return Names.of(scope, frame, state);
    }

    /** Puts a stored pipeline on the call stack, with only the rights that its caller and its author both have. */
    void push(Scope scope, PropertyPath path, JsonNode body, ObjectNode vars) {
        int nesting = engine.limits().runNesting();
        if (state.frames().size() > nesting) {
            throw budget.exceed("Pipelines call each other more than " + nesting
                    + " deep (propstore.limit.run-nesting). End the recursion with an 'if'.");
        }
        Property property = scope.await(scope.actorUsing(RunPipeline.NAME).get(path));
        Pipeline pipeline = engine.pipelines().of(property);
        List<String> authors = Stream.concat(
                        state.innermost().source().authors().stream(), Stream.of(requireNonNull(property.author())))
                .distinct()
                .toList();
        state.frames().add(Frame.start(pipeline, path, authors, body, vars));
    }

    void log(Level level, int step, String message) {
        state.recorder().log(level, step, message, engine.limits().runLog().asLongValue());
    }

    /** If the work fails, the store is as it was before, and so is what the run knows of it. */
    <T> T atomically(Supplier<T> work) {
        int mark = state.reads().mark();
        try {
            return store.atomically(work);
        } catch (Problem e) {
            state.reads().takeBack(mark);
            throw e;
        }
    }
}
