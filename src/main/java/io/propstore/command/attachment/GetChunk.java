package io.propstore.command.attachment;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Docs;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Attachments;
import io.propstore.property.attachment.Chunk;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;

@Declare(
        name = "property.attachment.chunk.content",
        summary = "Answers one chunk's bytes, with the header `Digest: md5=<hex>`. A pipeline gets them as base64.",
        parameters = GetChunk.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        testsPreconditions = true,
        example = """
                - property.schema.put: {path: example/report, value: Quarterly}
                - property.attachment.put: {path: example/report, name: notes.txt, input: Hello}
                - property.attachment.chunk.content: {path: example/report, name: notes.txt, index: 0}
                """)
class GetChunk implements Command<GetChunk.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,
            @Param(Named.NAME) String name,
            @Param("The chunk's place, from 0.") Long index) {}

    private final Attachments attachments;
    private final Downloads downloads;

    GetChunk(Attachments attachments, Downloads downloads) {
        this.attachments = attachments;
        this.downloads = downloads;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        String namespace = given.path().namespace();
        return downloads
                .find(new Named(given.path(), given.name()), call)
                .chain(attachment -> attachments
                        .chunk(call.store(), namespace, attachment, given.index())
                        .chain(chunk -> {
                            Downloads.Part part = new Downloads.Part(
                                    namespace, attachment, List.of(chunk), new Range(0, chunk.length()));
                            return Streams.overHttp(call)
                                    ? Unis.of(send(part, chunk, call))
                                    : downloads.data(part, call, ValueType.parse(Attachment.BINARY));
                        }));
    }

    private Result send(Downloads.Part part, Chunk chunk, Call call) {
        if (Preconditions.of(call.input()).isNotModified(part.attachment().name(), chunk.id())) {
            return Downloads.notModified(chunk.id());
        }
        return downloads.send(
                part,
                call,
                200,
                Map.of(
                        "Content-Type",
                        Attachment.BINARY,
                        "Digest",
                        "md5=" + chunk.md5(),
                        "ETag",
                        Preconditions.entityTag(chunk.id())));
    }
}
