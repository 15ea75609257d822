package io.propstore.command.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.primitives.Bytes;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Docs;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Spools;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Envelope;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.SharedStore;
import io.propstore.property.Store;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Attachments;
import io.propstore.property.attachment.Lease;
import io.propstore.property.attachment.Sweeper;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

@Declare(
        name = "property.export",
        summary =
                "Answers one consistent snapshot as JSON Lines, attachments included. A pipeline gets the list of lines.",
        parameters = Export.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = "- property.export: {pattern: example/**}")
class Export implements Command<Export.Parameters> {
    @RegisterForReflection
    record Parameters(@Param(Docs.PATTERN) PathPattern pattern) {}

    @RegisterForReflection
    record Owner(@JsonUnwrapped Envelope envelope, List<Attachment.Summary> attachments) {}

    /** Some bytes of a chunk, in base64. */
    @RegisterForReflection
    record Data(String attachment, int chunk, String data) {}

    /** Starts a spooled piece that stands for an attachment's content. No line has this byte. */
    private static final byte ATTACHMENT = 0;

    private final SharedStore shared;
    private final Spools spools;
    private final Sweeper sweeper;
    private final Scans scans;
    private final Attachments attachments;
    private final Streams streams;
    private final Quota turns;

    Export(
            SharedStore shared,
            Spools spools,
            Sweeper sweeper,
            Scans scans,
            Attachments attachments,
            Streams streams,
            TransferLimits limits) {
        this.shared = shared;
        this.spools = spools;
        this.sweeper = sweeper;
        this.scans = scans;
        this.attachments = attachments;
        this.streams = streams;
        this.turns = streams.turns("exports", limits.exports());
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Scan scan = Scan.of(call.caller().readable(given.pattern()));
        if (!Streams.overHttp(call)) {
            return streams.gather(sink -> write(
                            call.store(), scan, sink, each -> writeData(call.store(), scan.namespace(), each, sink)))
                    .chain(text -> Unis.onWorker(() -> Result.of(text.toString()
                            .lines()
                            .filter(line -> line.startsWith("{"))
                            .map(RawValue::new)
                            .toList())));
        }
        return Unis.of(streams.send(
                200,
                Map.of("Content-Type", "application/x-ndjson"),
                sink -> turns.spendOne(
                        call.caller().in(scan.namespace()).holder(),
                        () -> sweeper.leased(scan.namespace(), lease -> stream(scan, lease, sink)))));
    }

    /**
     * The snapshot is read at the database's pace, whatever the client's. Attachments never change, so their content is
     * only kept from the cleanup, and read when the client gets to it.
     */
    private Uni<Void> stream(Scan scan, Lease lease, Result.Sink client) {
        return spools.decouple(
                spool -> shared.snapshot(
                        scan.namespace(),
                        store -> write(store, scan, lines -> spool.apply(lines.getBytes()), attachment -> {
                            lease.hold(attachment);
                            return spool.apply(Bytes.concat(new byte[] {ATTACHMENT}, Json.bytes(attachment)));
                        })),
                piece -> {
                    if (piece[0] != ATTACHMENT) {
                        return client.write(Buffer.buffer(piece));
                    }
                    Attachment attachment = Json.read(new String(piece, 1, piece.length - 1, UTF_8), Attachment.class);
                    return writeData(shared, scan.namespace(), attachment, client)
                            .invoke(() -> lease.release(attachment));
                });
    }

    /** @param content continues the lines with those of an attachment's content */
    private Uni<Void> write(Store store, Scan scan, Result.Sink sink, Function<Attachment, Uni<?>> content) {
        Lines lines = new Lines(sink);
        return scans.pages(store, scan)
                .forEach(page -> attachments
                        .owners(store, scan.namespace(), page)
                        .chain(owners -> Unis.each(
                                page,
                                property -> owners.contains(property.uuid())
                                        ? writeOwner(store, property, lines, content)
                                        : lines.add(property))))
                .chain(lines::end);
    }

    private Uni<Void> writeOwner(Store store, Property property, Lines lines, Function<Attachment, Uni<?>> content) {
        return attachments.list(store, property).chain(all -> {
            List<Attachment> whole =
                    all.stream().filter(each -> !each.awaitsChunks()).toList();
            return lines.add(new Owner(
                            property.envelope(),
                            whole.stream().map(Attachment::summary).toList()))
                    .chain(lines::flush)
                    .chain(() -> Unis.each(
                            whole.stream().filter(each -> each.chunks() > 0).toList(), content));
        });
    }

    private Uni<Void> writeData(Store store, String namespace, Attachment attachment, Result.Sink sink) {
        Lines lines = Lines.continuing(sink);
        return attachments
                .chunks(store, namespace, attachment)
                .invoke(chunks -> {
                    if (chunks.size() != attachment.chunks()) {
                        throw ErrorCode.UNAVAILABLE.problem(
                                "An attachment was deleted while it was exported. Export again.");
                    }
                })
                .chain(chunks -> Unis.each(
                        chunks,
                        chunk -> attachments.copy(
                                store,
                                namespace,
                                List.of(chunk),
                                0,
                                chunk.length(),
                                bytes -> lines.add(new Data(
                                        attachment.name(),
                                        chunk.index(),
                                        Base64.getEncoder().encodeToString(bytes.getBytes()))))))
                .chain(lines::flush);
    }
}
