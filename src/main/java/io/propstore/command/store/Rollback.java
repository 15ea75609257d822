package io.propstore.command.store;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.path.PropertyPath;
import io.propstore.problem.Problem;
import io.propstore.property.Attributes;
import io.propstore.property.Draft;
import io.propstore.property.Envelope;
import io.propstore.property.Past;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.rollback",
        summary =
                "Writes the value and type that a property had at a revision as a new revision. It re-creates a deleted property.",
        parameters = Rollback.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        example = """
                - property.schema.put: {path: example/greeting, value: Hello, output: "${vars.first}"}
                - property.put: {path: example/greeting, value: Oops}
                - property.rollback: {path: example/greeting, revision: "${vars.first.revision}"}
                """)
class Rollback implements Command<Rollback.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,

            @Param(value = "The revision to go back to.", min = 1)
            Long revision,

            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    private final Revisions revisions;
    private final Past past;

    Rollback(Revisions revisions, Past past) {
        this.past = past;
        this.revisions = revisions;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        PropertyPath path = given.path();
        call.caller().require(Right.READ, path);
        return call.actor()
                .transact(
                        path.namespace(),
                        edits -> edits.draft(path, given.ifRevision())
                                .chain(draft -> edits.transaction()
                                        .read(path.namespace(), () -> earlier(path, given.revision(), call.caller()))
                                        .chain(earlier -> edits.save(fill(draft, earlier), null))))
                .map(Written::of);
    }

    /** The past of the property that is or was last at the path, wherever it was then; failing that, what was at its path. */
    private Uni<Envelope> earlier(PropertyPath path, long revision, Caller caller) {
        String namespace = path.namespace();
        Supplier<Uni<? extends Envelope>> atPath =
                () -> revisions.get(new Identity(namespace, path, null), revision, caller);
        return past.lastAt(path)
                .chain(uuid -> uuid.isEmpty()
                        ? atPath.get()
                        : revisions
                                .get(new Identity(namespace, null, uuid.get()), revision, caller)
                                .onFailure(Problem.class)
                                .recoverWithUni(atPath));
    }

    /** A property that is re-created gets back all that it had, but for a time to live that may be over. */
    private static Draft fill(Draft draft, Envelope earlier) {
        String namespace = draft.path().namespace();
        Attributes then = earlier.toAttributes(namespace);
        draft.value(earlier.value(), earlier.author()).takenFrom(PropertyPath.parse(earlier.path(), namespace));
        return draft.origin().isPresent()
                ? draft.attributes(now -> now.withType(then.type()))
                : draft.defaultValue(then.defaultValue())
                        .attributes(_ -> then.withTimeToLive(null))
                        .tags(earlier.tags());
    }
}
