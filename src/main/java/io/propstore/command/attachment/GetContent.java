package io.propstore.command.attachment;

import com.google.common.net.PercentEscaper;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Attachments;
import io.smallrye.mutiny.Uni;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

@Declare(
        name = "property.attachment.content",
        summary =
                "Answers an attachment's bytes, and honours `Range`. A pipeline gets JSON parsed, other text as it is, and the rest as base64.",
        parameters = Named.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        testsPreconditions = true,
        example = """
                - property.schema.put: {path: example/report, value: Quarterly}
                - property.attachment.put: {path: example/report, name: notes.txt, input: Hello}
                - property.attachment.content: {path: example/report, name: notes.txt}
                """)
class GetContent implements Command<Named> {
    private static final PercentEscaper FILE_NAME = new PercentEscaper("-._", false);

    private final Attachments attachments;
    private final Downloads downloads;

    GetContent(Attachments attachments, Downloads downloads) {
        this.attachments = attachments;
        this.downloads = downloads;
    }

    @Override
    public Uni<Result> run(Named given, Call call) {
        String namespace = given.path().namespace();
        return downloads.find(given, call).chain(attachment -> {
            if (attachment.awaitsChunks()) {
                throw ErrorCode.NOT_FOUND.problem("The upload of " + Problem.quote(given.name())
                        + " is not finished. Close it with property.attachment.checksum.");
            }
            return attachments.chunks(call.store(), namespace, attachment).chain(chunks -> {
                Downloads.Part whole =
                        new Downloads.Part(namespace, attachment, chunks, new Range(0, attachment.length()));
                return Streams.overHttp(call)
                        ? Unis.of(send(whole, call))
                        : downloads.data(whole, call, ValueType.parse(attachment.contentType()));
            });
        });
    }

    private Result send(Downloads.Part whole, Call call) {
        Attachment attachment = whole.attachment();
        if (Preconditions.of(call.input()).isNotModified(attachment.name(), attachment.id())) {
            return Downloads.notModified(attachment.id());
        }
        String tag = Preconditions.entityTag(attachment.id());
        Map<String, String> headers = new HashMap<>(Map.of(
                "Content-Type",
                attachment.contentType(),
                "Content-Disposition",
                "inline; filename*=UTF-8''" + FILE_NAME.escape(attachment.name()),
                "Accept-Ranges",
                "bytes",
                "ETag",
                tag));
        Optional<Range> asked = Streams.header(call, "Range")
                .filter(range -> Streams.header(call, "If-Range").orElse(tag).equals(tag))
                .flatMap(range -> Range.parse(range, attachment.length()));
        if (asked.isEmpty()) {
            return downloads.send(whole, call, 200, headers);
        }
        Range range = asked.get();
        boolean satisfiable = range.length() > 0;
        headers.put(
                "Content-Range",
                "bytes " + (satisfiable ? range.from() + "-" + (range.to() - 1) : "*") + "/" + attachment.length());
        return downloads.send(
                new Downloads.Part(whole.namespace(), attachment, whole.chunks(), range),
                call,
                satisfiable ? 206 : 416,
                headers);
    }
}
