package io.propstore.command.store;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.lock.remove",
        summary =
                "Releases a property's lock, which its holders and administrators may. Removing a `trash` lock restores the property.",
        parameters = RemoveLock.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        example = """
                - property.schema.put: {path: example/contract, value: Draft}
                - property.lock.put: {path: example/contract}
                - property.lock.remove: {path: example/contract}
                """)
class RemoveLock implements Command<RemoveLock.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,
            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    private final Restore restore;

    RemoveLock(Restore restore) {
        this.restore = restore;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        PropertyPath path = given.path();
        return call.actor()
                .transact(
                        path.namespace(),
                        edits -> edits.open(path, null).chain(found -> {
                            if (found.isEmpty()) {
                                return restore.restore(edits, Identity.of(path, null, call), given.ifRevision())
                                        .onFailure(failure -> failure instanceof Problem problem
                                                && problem.code() == ErrorCode.NOT_FOUND)
                                        .transform(nothingTrashed -> Property.notFound(path));
                            }
                            Property origin = found.get();
                            Edits.requireRevision(path, origin.revision(), given.ifRevision());
                            return origin.lock() == null
                                    ? Unis.of(Written.as("skip", origin))
                                    : edits.unlock(origin).map(Written::saved);
                        }))
                .map(Result::of);
    }
}
