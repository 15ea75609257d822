package io.propstore.property;

import io.propstore.concurrent.Unis;
import io.propstore.property.PropertyRepository.Page;
import io.propstore.property.PropertyRepository.Position;
import io.propstore.property.PropertyRepository.Version;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/**
 * Reads a page that was asked for before. A row is the same for as long as its revision is, so one query for the page's
 * revisions tells which of the known rows make it up, and only the others are loaded.
 */
final class KnownPages {
    private static final int REMEMBERED = 256;

    private final PropertyRepository properties;
    private final KnownRows knownRows;

    /** The hash codes of recent pages. A wrong guess costs time and nothing else. */
    private final AtomicIntegerArray asked = new AtomicIntegerArray(REMEMBERED);

    KnownPages(PropertyRepository properties, KnownRows knownRows) {
        this.properties = properties;
        this.knownRows = knownRows;
    }

    /** As {@link PropertyRepository#page}. */
    Uni<Page> page(Scan scan, Position after, int limit) {
        int hash = Objects.hash(scan.selection(), after);
        boolean again = asked.getAndSet(Math.floorMod(hash, REMEMBERED), hash) == hash;
        if (!again || !scan.values() || scan.among() != Scan.Among.LIVE) {
            return properties.page(scan, after, limit);
        }
        long history = knownRows.history();
        return properties
                .versions(scan, after, limit)
                .chain(versions -> rows(scan.namespace(), versions, history)
                        .chain(rows -> rows.size() == versions.size()
                                ? Unis.of(Page.of(
                                        rows,
                                        versions.stream()
                                                .mapToLong(Version::size)
                                                .sum(),
                                        limit))
                                : properties.page(scan, after, limit)));
    }

    /** Without those that have changed in the meantime. A page shows one moment, so it is then read anew. */
    private Uni<List<Property>> rows(String namespace, List<Version> versions, long history) {
        List<Optional<Property>> known =
                versions.stream().map(version -> knownRows.at(version, history)).toList();
        List<String> missing = IntStream.range(0, versions.size())
                .filter(index -> known.get(index).isEmpty())
                .mapToObj(index -> versions.get(index).path())
                .toList();
        Uni<Map<String, Optional<Property>>> loading =
                missing.isEmpty() ? Unis.of(Map.of()) : properties.at(namespace, missing, false);
        return loading.map(loaded -> {
            loaded.values().forEach(row -> row.ifPresent(property -> knownRows.seen(property, history)));
            List<Property> rows = new ArrayList<>(versions.size());
            for (int index = 0; index < versions.size(); index++) {
                Version version = versions.get(index);
                loaded.getOrDefault(version.path(), known.get(index))
                        .filter(version::is)
                        .ifPresent(rows::add);
            }
            return rows;
        });
    }
}
