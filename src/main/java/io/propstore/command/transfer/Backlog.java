package io.propstore.command.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propstore.concurrent.Spool;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Envelope;
import io.propstore.property.ValueType;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The entries of an import that have to wait, on disk. They come back with each schema before those that name it. */
final class Backlog {
    private static final int MOST_SCHEMAS = 10_000;

    /** Ends a circle of schemas that name each other, which the store then refuses. */
    private static final int LONGEST_CHAIN = 8;

    @RegisterForReflection
    record Batch(List<Entry> entries) {}

    private final Spool spool;

    /** The schemas that did not have to wait, as far as there is room to remember them. */
    private final Set<String> arrived = new HashSet<>();

    /** For each schema that names a schema itself, that one. */
    private final Map<String, String> links = new HashMap<>();

    private long count;

    Backlog(Spool spool) {
        this.spool = spool;
    }

    long count() {
        return count;
    }

    /** Whether the entry's schema may still come, or come anew, further down. To be asked once for each, in order. */
    boolean mustWait(Entry entry) {
        Envelope envelope = entry.envelope();
        boolean waits = envelope.schema() != null && !arrived.contains(envelope.schema());
        if (!waits && isSchema(envelope) && arrived.size() < MOST_SCHEMAS) {
            arrived.add(envelope.path());
        }
        return waits;
    }

    Uni<Void> add(List<Entry> entries) {
        for (Entry entry : entries) {
            Envelope envelope = entry.envelope();
            if (envelope.schema() != null && !envelope.schema().equals(envelope.path()) && isSchema(envelope)) {
                links.put(envelope.path(), envelope.schema());
            }
        }
        if (links.size() > MOST_SCHEMAS) {
            throw ErrorCode.TOO_LARGE.problem(
                    "An import may hold " + MOST_SCHEMAS + " schemas that name a schema themselves.");
        }
        count += entries.size();
        return entries.isEmpty() ? Unis.done() : spool.append(Json.bytes(new Batch(entries)));
    }

    /** Goes through the spool once for each rank. It can be repeated. */
    Uni<Void> forEach(Function<List<Entry>, Uni<?>> action) {
        int highest = 1 + links.keySet().stream().mapToInt(this::chain).max().orElse(0);
        return Unis.each(
                IntStream.rangeClosed(0, highest).boxed().toList(),
                rank -> spool.pieces()
                        .forEach(pieces -> Unis.each(
                                pieces,
                                piece -> Unis.onWorker(() -> ofRank(rank, piece))
                                        .chain(entries -> entries.isEmpty() ? Unis.done() : action.apply(entries)))));
    }

    private List<Entry> ofRank(int rank, byte[] piece) {
        return Json.read(new String(piece, UTF_8), Batch.class).entries().stream()
                .filter(entry -> rank(entry.envelope()) == rank)
                .toList();
    }

    private int rank(Envelope envelope) {
        return envelope.schema() == null || envelope.schema().equals(envelope.path())
                ? 0
                : 1 + chain(envelope.schema());
    }

    /** How many schemas must be there before this one. */
    private int chain(String schema) {
        int length = 0;
        for (String next = links.get(schema); next != null && length < LONGEST_CHAIN; next = links.get(next)) {
            length++;
        }
        return length;
    }

    private static boolean isSchema(Envelope envelope) {
        return ValueType.parse(envelope.type()).isSchema();
    }
}
