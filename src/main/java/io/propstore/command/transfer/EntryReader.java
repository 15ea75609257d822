package io.propstore.command.transfer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.command.Streams;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Envelope;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Staging;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Reads an import in batches, on a worker thread, and stages the attachments that it passes. */
final class EntryReader implements Pages<Entry> {
    private static final int BATCH_ENTRIES = 1000;
    private static final long BATCH_BYTES = 1 << 20;

    private final ObjectReader objects;
    private final Caller caller;
    private final Supplier<Staging> stagings;
    private final int batchEntries;
    private volatile boolean stopped;

    EntryReader(ObjectReader objects, Caller caller, int maxChanges, Supplier<Staging> stagings) {
        // An entry makes two changes where it takes the path of an expired property.
        this.batchEntries = Math.clamp(maxChanges / 2, 1, BATCH_ENTRIES);
        this.objects = objects;
        this.caller = caller;
        this.stagings = stagings;
    }

    @Override
    public Uni<Slice<Entry>> next() {
        return Unis.onWorker(this::batch).onFailure().transform(failure -> Entry.at(objects.line(), failure));
    }

    /** Has the batch that is being read fail at its next line. */
    void stop() {
        stopped = true;
    }

    private Optional<Fields> nextObject() {
        if (stopped) {
            throw new CancellationException();
        }
        return objects.next();
    }

    private Slice<Entry> batch() {
        List<Entry> batch = new ArrayList<>();
        long bytes = 0;
        while (batch.size() < batchEntries && bytes < BATCH_BYTES) {
            Optional<Fields> fields = nextObject();
            if (fields.isEmpty()) {
                return new Slice<>(batch, false);
            }
            Entry entry = entry(fields.get());
            batch.add(entry);
            bytes += entry.size();
        }
        return new Slice<>(batch, objects.hasNext());
    }

    private Entry entry(Fields fields) {
        Envelope envelope = Entry.envelope(fields, caller.namespace());
        caller.require(Right.MANAGE, new PropertyPath(caller.namespace(), envelope.path()));
        List<Attachment> attachments = fields.get(
                        "attachments",
                        node -> node.isArray() && node.valueStream().allMatch(JsonNode::isObject),
                        "a list of objects")
                .valueStream()
                .map(summary -> attachment(new Fields(fields.line(), (ObjectNode) summary, false)))
                .toList();
        return new Entry(fields.line(), envelope, fields.names(), attachments);
    }

    private Attachment attachment(Fields summary) {
        String written = summary.requiredText("name");
        String name = Attachment.name(written);
        String type = ValueType.parse(requireNonNullElse(summary.text("contentType"), Attachment.BINARY))
                .toString();
        long length = summary.count("length");
        Staging staging = stagings.get().expect(length);
        long chunk = 0;
        for (long received = 0; received < length; ) {
            Fields data = nextObject().orElseThrow(ObjectReader::cutOff);
            if (!written.equals(data.text("attachment"))) {
                throw ErrorCode.INVALID_VALUE.problem("Data of the attachment " + Problem.quote(name) + " is missing.");
            }
            if (data.count("chunk") != chunk) {
                chunk = data.count("chunk");
                staging.endChunk().await().indefinitely();
            }
            Buffer bytes = Streams.decodeBase64(data.requiredText("data"));
            staging.write(bytes).await().indefinitely();
            received += bytes.length();
        }
        Attachment staged = staging.finish(name, type).await().indefinitely();
        staged.requireLength(length);
        if (summary.has("checksum") && !summary.requiredText("checksum").equals(staged.checksum())) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "The data of the attachment " + Problem.quote(name) + " does not have its checksum.");
        }
        return staged;
    }
}
