package io.propstore.command.attachment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Input;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Docs;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Lease;
import io.propstore.property.attachment.Staging;
import io.propstore.property.attachment.Uploads;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.attachment.put",
        summary =
                "Creates or replaces an attachment from the body, or several from multipart parts named `file`. With no body it opens an upload for chunks.",
        parameters = PutAttachment.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        streamsInput = true,
        testsPreconditions = true,
        example = """
                - property.schema.put: {path: example/report, value: Quarterly}
                - property.attachment.put: {path: example/report, name: notes.txt, input: Hello}
                """)
class PutAttachment implements Command<PutAttachment.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,

            @Param("The attachment's name; for a part, its file name by default.") @Nullable
            String name,

            @Param(
                    "Its media type; by default that of the body or part. In a pipeline, `encoding=base64` decodes the body.")
            @Nullable
            ValueType contentType,

            @Param("The bytes that it must have. With no body, 0 makes an empty one that is finished at once.")
            @Nullable
            Long length,

            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {
        Parameters {
            name = name == null ? null : Attachment.name(name);
        }
    }

    private final Uploads uploads;
    private final Changes changes;
    private final Streams streams;

    PutAttachment(Uploads uploads, Changes changes, Streams streams) {
        this.uploads = uploads;
        this.changes = changes;
        this.streams = streams;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        ValueType sent = sentType(call);
        boolean multipart = call.isMultipart();
        if (!multipart && given.name() == null) {
            throw ErrorCode.INVALID_PARAMETER.problem("property.attachment.put needs the parameter 'name'.");
        }
        return changes.upload(
                call,
                new Changes.Target(given.path(), given.name(), given.ifRevision()),
                lease -> (multipart ? parts(given, call, sent, lease) : whole(given, call, sent, lease))
                        .map(staged -> (transaction, property) -> Unis.each(
                                        staged, each -> uploads.attach(transaction, property, each))
                                .replaceWith(staged.get(0).checksum() != null)));
    }

    private Uni<List<Attachment>> whole(Parameters given, Call call, ValueType sent, Lease lease) {
        ValueType type = requireNonNullElse(given.contentType(), sent);
        boolean decodes = type.isBase64() && !Streams.overHttp(call);
        Staging staging = uploads.stageWhole(call.store(), lease)
                .expect(Changes.announced(call))
                .expect(requireNonNullElse(given.length(), 0L));
        return streams.receive(
                        call.input(),
                        body -> staging.write(decodes ? body.map(text -> Streams.decodeBase64(text.toString())) : body))
                .chain(() -> staging.finish(requireNonNull(given.name()), (decodes ? type.decoded() : type).toString()))
                .map(staged -> {
                    if (staged.length() == 0 && !Objects.equals(given.length(), 0L)) {
                        return List.of(staged.opened(given.length()));
                    }
                    staged.requireLength(given.length());
                    return List.of(staged);
                });
    }

    private Uni<List<Attachment>> parts(Parameters given, Call call, ValueType sent, Lease lease) {
        Map<String, Attachment> staged = new LinkedHashMap<>();
        Multipart parts = new Multipart(sent.toString(), part -> {
            String name = part.attachmentName(given.name());
            if (staged.containsKey(name)) {
                throw ErrorCode.INVALID_PARAMETER.problem("Two parts would be named " + Problem.quote(name)
                        + ". Leave 'name' out, and give each part a file name of its own.");
            }
            uploads.requireRoomFor(staged.size() + 1L);
            String type = given.contentType() == null
                    ? ValueType.parse(part.contentType()).toString()
                    : given.contentType().toString();
            Staging staging = uploads.stageWhole(call.store(), lease);
            return new Multipart.Receiver(
                    staging::write,
                    () -> staging.finish(name, type).invoke(file -> {
                        file.requireLength(given.length());
                        staged.put(name, file);
                    }));
        });
        return streams.receive(call.input(), parts::read).map(done -> List.copyOf(staged.values()));
    }

    private static ValueType sentType(Call call) {
        if (call.input() instanceof Input.Data data && !data.value().isNull()) {
            return data.value().isContainerNode() ? ValueType.JSON : ValueType.parse("text/plain; charset=utf-8");
        }
        Optional<ValueType> sent = call.input() instanceof Input.Request request ? request.type() : Optional.empty();
        return sent.orElse(ValueType.parse(Attachment.BINARY));
    }
}
