package io.propstore.command;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.access.Rights;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rights that a command under way relies on, as they follow from its declaration and arguments. A request ends when
 * its user loses one of them, and goes on when other rights change.
 *
 * @param start the caller when the command began
 */
record Reliance(Declaration command, Binding binding, Caller start) {
    /** Refuses a later state of the caller that lacks one of the rights. */
    void requireOf(Caller later) {
        Caller before = start.using(command.name());
        Caller now = Commands.admit(command, later);
        for (PropertyPath path : binding.paths()) {
            usedOnPaths().filter(right -> before.may(right, path)).forEach(right -> now.require(right, path));
        }
        for (PathPattern scope : readScopes()) {
            Rights.toRead(now, command.name(), scope).requireAllOf(Rights.toRead(before, command.name(), scope));
        }
        if (command.declare().effect() == Declare.Effect.WRITES) {
            Rights.requireSomeToChange(before, now, command.name());
        }
    }

    /** Each commit checks its own rights. These only end a request early, while it waits or sends. */
    private Stream<Right> usedOnPaths() {
        return switch (command.declare().needs()) {
            case READ -> Stream.of(Right.READ);
            case WRITE -> Stream.of(Right.WRITE);
            case MANAGE, NOTHING, OWN_NAME, ADMINISTRATOR -> Stream.empty();
        };
    }

    /** A reading command that names neither a pattern nor its one path may show anything. */
    private List<PathPattern> readScopes() {
        boolean namesPath = command.parameters().stream()
                .anyMatch(parameter -> parameter.required() && parameter.type() == ParameterType.PATH);
        return binding.patterns().isEmpty() && !namesPath && command.declare().effect() == Declare.Effect.READS
                ? List.of(PathPattern.everything(start.namespace()))
                : binding.patterns();
    }
}
