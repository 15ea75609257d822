package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.command.Command;
import io.propstore.command.Declaration;
import io.propstore.command.Declare;
import io.propstore.pipeline.flow.FlowCommand;
import io.propstore.pipeline.flow.Role;
import io.propstore.problem.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One checked step.
 *
 * @param given by the names that the step uses, in the order written
 * @param onError its own, or else the pipeline's
 */
record Step(
        Place place,
        Declaration declaration,
        Command<?> command,
        Map<String, Given> given,
        @Nullable String id,
        @Nullable Argument condition,
        @Nullable Argument input,
        @Nullable Output output,
        OnError onError) {

    Role role() {
        return roleOf(command);
    }

    static Role roleOf(Command<?> command) {
        return command instanceof FlowCommand<?> flow ? flow.role() : Role.PLAIN;
    }

    /** The command as one that takes the parameter record which its declaration binds. */
    @SuppressWarnings("unchecked")
    FlowCommand<Record> asFlow() {
        return (FlowCommand<Record>) command;
    }

    /** As {@link #asFlow}. */
    @SuppressWarnings("unchecked")
    OutsideCommand<Record> asOutside() {
        return (OutsideCommand<Record>) command;
    }

    boolean writes() {
        return declaration.declare().effect() == Declare.Effect.WRITES;
    }

    boolean reads() {
        return declaration.declare().effect() == Declare.Effect.READS;
    }

    /** Whether a run that takes it always commits there. */
    boolean commits() {
        return command instanceof OutsideCommand || role() == Role.FINALLY;
    }

    boolean mayCommit() {
        return commits() || role() == Role.CALL || onError.retries() > 0;
    }

    /** Returns the place of one of its parameters. */
    Place placeOf(String parameter) {
        return place.at(requireNonNull(given.get(parameter)).line());
    }

    /** Returns the place of the parameter whose name or value a refusal quotes first, or else the step's own. */
    Place placeOf(Problem refusal) {
        Place found = place;
        int first = Integer.MAX_VALUE;
        for (Map.Entry<String, JsonNode> argument : known().entrySet()) {
            for (String text : List.of(argument.getKey(), argument.getValue().asText())) {
                int index = refusal.detail().indexOf(Problem.quote(text));
                if (index >= 0 && index < first) {
                    first = index;
                    found = placeOf(argument.getKey());
                }
            }
        }
        return found;
    }

    /** The arguments that are known before the run. */
    Map<String, JsonNode> known() {
        Map<String, JsonNode> known = new LinkedHashMap<>();
        given.forEach((name, each) -> each.known().ifPresent(value -> known.put(name, value)));
        return known;
    }
}
