package io.propstore.command.attachment;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.store.Docs;
import io.propstore.path.PropertyPath;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Uploads;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.attachment.delete",
        summary = "Removes an attachment, and an open upload of that name.",
        parameters = DeleteAttachment.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        testsPreconditions = true,
        example = """
                - property.schema.put: {path: example/report, value: Quarterly}
                - property.attachment.put: {path: example/report, name: notes.txt, input: Hello}
                - property.attachment.delete: {path: example/report, name: notes.txt}
                """)
class DeleteAttachment implements Command<DeleteAttachment.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,
            @Param(Named.NAME) String name,
            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    private final Uploads uploads;
    private final Changes changes;

    DeleteAttachment(Uploads uploads, Changes changes) {
        this.uploads = uploads;
        this.changes = changes;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        String name = Attachment.name(given.name());
        return changes.make(
                call,
                new Changes.Target(given.path(), name, given.ifRevision()),
                (transaction, property) ->
                        uploads.remove(transaction, property, name).replaceWith(true));
    }
}
