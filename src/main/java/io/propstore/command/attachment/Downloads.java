package io.propstore.command.attachment;

import com.google.common.base.Utf8;
import io.propstore.command.Call;
import io.propstore.command.Input;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.AttachmentLimits;
import io.propstore.property.attachment.Attachments;
import io.propstore.property.attachment.Chunk;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What the commands that read one attachment share. */
@Singleton
class Downloads {
    /** A range of some chunks of an attachment, joined. */
    record Part(String namespace, Attachment attachment, List<Chunk> chunks, Range range) {}

    private static final int NOT_MODIFIED = 304;

    private final Attachments attachments;
    private final Streams streams;
    private final Quota turns;

    Downloads(Attachments attachments, Streams streams, AttachmentLimits limits) {
        this.attachments = attachments;
        this.streams = streams;
        this.turns = streams.turns("downloads", limits.transfers());
    }

    Uni<Attachment> find(Named named, Call call) {
        return call.actor().get(named.path()).chain(property -> attachments.get(call.store(), property, named.name()));
    }

    static Result notModified(UUID version) {
        return new Result.Bytes(NOT_MODIFIED, Map.of("ETag", Preconditions.entityTag(version)), _ -> Unis.done());
    }

    Result send(Part part, Call call, int status, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        all.put("Content-Length", Long.toString(part.range().length()));
        return streams.send(
                status,
                all,
                sink -> attachments.reading(
                        part.namespace(),
                        part.attachment(),
                        () -> turns.spendOne(
                                call.caller().in(part.namespace()).holder(), () -> copy(part, call, sink))));
    }

    /** For a pipeline: JSON parsed, other text as it is, and anything else as base64. */
    Uni<Result> data(Part part, Call call, ValueType type) {
        return streams.gather(sink -> copy(part, call, sink))
                .chain(bytes -> Unis.onWorker(() -> {
                    if (type.isJson()) {
                        return Result.json(text(bytes, type));
                    }
                    return Result.of(
                            type.isText()
                                    ? text(bytes, type)
                                    : Base64.getEncoder().encodeToString(bytes.getBytes()));
                }));
    }

    /** UTF-8 goes first, since a pipeline stores its text so, whatever charset the type names. */
    private static String text(Buffer bytes, ValueType type) {
        return Utf8.isWellFormed(bytes.getBytes()) ? Input.text(bytes) : Input.text(bytes, type);
    }

    private Uni<Void> copy(Part part, Call call, Result.Sink sink) {
        return attachments.copy(
                call.store(),
                part.namespace(),
                part.chunks(),
                part.range().from(),
                part.range().to(),
                sink::write);
    }
}
