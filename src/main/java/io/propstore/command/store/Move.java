package io.propstore.command.store;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.move",
        summary =
                "Moves a property, or a whole subtree, with its uuid and attachments. If a target is occupied, nothing moves.",
        parameters = Move.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = """
                - property.schema.put: {path: example/draft/a, value: Hello}
                - property.move: {path: example/draft/**, to: example/live}
                """)
class Move implements Command<Move.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(value = "A property's path, or a folder and `/**`.", aliases = "key")
            PathPattern path,

            @Param("The new path, or the folder that takes the subtree.")
            PropertyPath to,

            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    @RegisterForReflection
    record Moved(long moved) {}

    private final Transfers transfers;
    private final MoveRule rule;

    Move(Transfers transfers, MoveRule rule) {
        this.transfers = transfers;
        this.rule = rule;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return transfers
                .transfer(new Transfers.Route(given.path(), given.to(), given.ifRevision()), call.actor(), this::move)
                .map(count -> Result.of(new Moved(count)));
    }

    /** The rule comes second, so that it only looks at a move that the caller's rights allow. */
    private Uni<Property> move(Edits edits, Property source, PropertyPath target) {
        return edits.move(source, target).call(() -> rule.check(source, target, edits));
    }
}
