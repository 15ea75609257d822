package io.propstore.command.store;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Value;
import io.propstore.path.PropertyPath;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.put",
        aliases = "property.value.put",
        summary = "Changes the value of a property and nothing else. It never creates one.",
        parameters = PutValue.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        example = """
                - property.schema.put: {path: example/greeting, value: Hello}
                - property.put: {path: example/greeting, value: Good evening}
                """)
class PutValue implements Command<PutValue.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,
            @Param(Docs.VALUE) Value value,
            @Param(Docs.EVAL_VALUE) @Nullable Boolean evalValue,
            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return call.actor()
                .change(
                        given.path(),
                        edits -> edits.existing(given.path(), given.ifRevision())
                                .chain(origin -> edits.save(
                                        edits.draft(origin).value(given.value().text(origin.type())), null)))
                .map(Written::of);
    }
}
