package io.propstore.command.attachment;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Docs;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Lease;
import io.propstore.property.attachment.Staging;
import io.propstore.property.attachment.Uploads;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.attachment.chunk.put",
        summary =
                "Adds the body to an open upload as its next chunk, or sets the one at `index`, so that a retry is harmless.",
        parameters = PutChunk.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        needsInput = true,
        testsPreconditions = true,
        example = """
                - property.schema.put: {path: example/report, value: Quarterly}
                - property.attachment.put: {path: example/report, name: notes.txt}
                - property.attachment.chunk.put: {path: example/report, name: notes.txt, index: 0, input: Hello}
                """)
class PutChunk implements Command<PutChunk.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,
            @Param(Named.NAME) String name,

            @Param("The chunk's place, from 0; after the last by default.") @Nullable
            Long index,

            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    private final Uploads uploads;
    private final Changes changes;
    private final Streams streams;

    PutChunk(Uploads uploads, Changes changes, Streams streams) {
        this.uploads = uploads;
        this.changes = changes;
        this.streams = streams;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        String name = Attachment.name(given.name());
        return changes.upload(
                call,
                new Changes.Target(given.path(), name, given.ifRevision()),
                lease -> stage(name, call, lease)
                        .map(chunk ->
                                (transaction, property) -> uploads.putChunk(transaction, property, chunk, given.index())
                                        .replaceWith(false)));
    }

    private Uni<Attachment> stage(String name, Call call, Lease lease) {
        Staging staging = uploads.stageChunk(call.store(), lease);
        Uni<Void> received = call.isMultipart()
                ? part(call, staging)
                : streams.receive(call.input(), staging.expect(Changes.announced(call))::write);
        return received.chain(() -> staging.finish(name, Attachment.BINARY)).invoke(chunk -> {
            if (chunk.length() == 0) {
                throw ErrorCode.INVALID_VALUE.problem("The chunk is empty. Send it as the body.");
            }
        });
    }

    private Uni<Void> part(Call call, Staging staging) {
        AtomicBoolean taken = new AtomicBoolean();
        Multipart parts = new Multipart(Streams.header(call, "Content-Type").orElseThrow(), part -> {
            if (taken.getAndSet(true)) {
                throw ErrorCode.INVALID_VALUE.problem("A chunk is one part.");
            }
            return new Multipart.Receiver(staging::write, Unis::done);
        });
        return streams.receive(call.input(), parts::read);
    }
}
