package io.propstore.command.transfer;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.RawValue;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Docs;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.database.Sql;
import io.propstore.path.PathPattern;
import io.propstore.property.Envelope;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.SharedStore;
import io.propstore.property.Store;
import io.propstore.property.attachment.Attachment;
import io.propstore.property.attachment.Attachments;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.Base64;
import java.util.List;
import java.util.Map;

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

    private final SharedStore shared;
    private final Scans scans;
    private final Attachments attachments;
    private final Streams streams;
    private final Quota turns;

    Export(SharedStore shared, Scans scans, Attachments attachments, Streams streams, TransferLimits limits) {
        this.shared = shared;
        this.scans = scans;
        this.attachments = attachments;
        this.streams = streams;
        this.turns = streams.turns("exports", limits.exports());
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Scan scan = Scan.of(call.caller().readable(given.pattern()));
        if (!Streams.overHttp(call)) {
            return streams.gather(sink -> write(call.store(), scan, sink))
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
                        scan.namespace(),
                        () -> shared.snapshot(
                                scan.namespace(),
                                store -> store.read(scan.namespace(), this::waitForSlowReaders)
                                        .chain(() -> write(store, scan, sink))))));
    }

    /** The snapshot holds no lock that a writer needs, and a client that stalls is given up. */
    private Uni<Integer> waitForSlowReaders() {
        return new Sql().execute("SET LOCAL idle_in_transaction_session_timeout = '1h'");
    }

    private Uni<Void> write(Store store, Scan scan, Result.Sink sink) {
        Lines lines = new Lines(sink);
        return scans.pages(store, scan)
                .forEach(page -> attachments
                        .owners(store, scan.namespace(), page)
                        .chain(owners -> Unis.each(
                                page,
                                property -> owners.contains(property.uuid())
                                        ? writeOwner(store, property, lines)
                                        : lines.add(property))))
                .chain(lines::end);
    }

    private Uni<Void> writeOwner(Store store, Property property, Lines lines) {
        return attachments.list(store, property).chain(all -> {
            List<Attachment> whole =
                    all.stream().filter(each -> !each.awaitsChunks()).toList();
            return lines.add(new Owner(
                            property.envelope(),
                            whole.stream().map(Attachment::summary).toList()))
                    .chain(() -> Unis.each(
                            whole, each -> writeData(store, property.path().namespace(), each, lines)));
        });
    }

    private Uni<Void> writeData(Store store, String namespace, Attachment attachment, Lines lines) {
        return attachments
                .chunks(store, namespace, attachment)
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
                                        Base64.getEncoder().encodeToString(bytes.getBytes()))))));
    }
}
