package io.propstore.command.store;

import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.Attributes;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.copy",
        summary =
                "Copies a property, or a whole subtree, over whatever is at the target. Locks and attachments are not copied.",
        parameters = Copy.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = """
                - property.schema.put: {path: example/live/a, value: Hello}
                - property.copy: {path: example/live/**, to: example/backup}
                """)
class Copy implements Command<Copy.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(value = "A property's path, or a folder and `/**`.", aliases = "key")
            PathPattern path,

            @Param("The copy's path, or the folder that takes the subtree.")
            PropertyPath to,

            @Param(
                    "Whether copied pipelines listen and fire as their originals do. By default only those that replace an enabled pipeline are enabled.")
            @Nullable
            Boolean activate,

            @Param("Succeed only if the original has this revision.") @Nullable
            Long ifRevision) {}

    @RegisterForReflection
    record Copied(long copied) {}

    private final Transfers transfers;

    Copy(Transfers transfers) {
        this.transfers = transfers;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        boolean activate = Boolean.TRUE.equals(given.activate());
        Transfers.Route route = new Transfers.Route(given.path(), given.to(), given.ifRevision());
        return transfers
                .transfer(route, call.actor(), (edits, source, target) -> copy(edits, source, target, activate))
                .map(count -> Result.of(new Copied(count)));
    }

    private static Uni<Property> copy(Edits edits, Property source, PropertyPath target, boolean activate) {
        edits.caller().require(Right.MANAGE, target);
        return edits.draft(target, null).chain(draft -> {
            long age = edits.transaction().now() - draft.created();
            Attributes copied = source.attributes().restartedAtAge(age);
            if (copied.schema() != null) {
                draft.retyping();
            }
            return edits.save(
                    draft.value(source.value(), source.author())
                            .defaultValue(copied.defaultValue())
                            .attributes(old -> replacing(old, copied, activate))
                            .tags(source.tags())
                            .takenFrom(source.path())
                            .asReplacement(),
                    "copied");
        });
    }

    /** A copy does not take away its target's schema, and without {@code activate} it starts and stops no pipeline. */
    private static Attributes replacing(Attributes old, Attributes copied, boolean activate) {
        return copied.withSchema(copied.schema() == null ? old.schema() : copied.schema())
                .withEnabled(copied.enabled() || (!activate && copied.type().isPipeline()))
                .arriving(old, activate);
    }
}
