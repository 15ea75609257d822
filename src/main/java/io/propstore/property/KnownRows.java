package io.propstore.property;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.propstore.event.Head;
import io.propstore.path.PropertyPath;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of one namespace that this replica has lately read or written. Each is no older than one revision, which
 * this replica's own commits carry forward. Every change moves the head, so the rows are current if the head is still at
 * that revision, and they are used only once the database has confirmed that. Another replica's commit voids them all.
 */
final class KnownRows {
    /** A character may take two bytes. */
    private static final int BYTES_PER_SIZE = 2;

    private static final long LARGEST = 256 << 10;

    /** A row, which is void unless its generation is the present one. */
    record Entry(long generation, Property property) {}

    /** Rows by local path, expired or not, and the revision that they are no older than. */
    record Known(long generation, long revision, Map<String, Optional<Property>> rows) {}

    private final String namespace;
    private final Cache<PropertyPath, Entry> entries;
    private long generation;
    private long revision = -1;
    private boolean committing;

    KnownRows(String namespace, Cache<PropertyPath, Entry> entries) {
        this.namespace = namespace;
        this.entries = entries;
    }

    /** The memory that all namespaces share. */
    static Cache<PropertyPath, Entry> room(long bytes) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(bytes / BYTES_PER_SIZE)
                .weigher((PropertyPath path, Entry entry) ->
                        (int) entry.property().size())
                .build();
    }

    synchronized Known lookUp(Collection<String> paths) {
        Map<String, Optional<Property>> rows = new HashMap<>();
        for (String path : paths) {
            Entry entry = entries.getIfPresent(new PropertyPath(namespace, path));
            if (entry != null && entry.generation() == generation) {
                rows.put(path, Optional.of(entry.property()));
            }
        }
        return new Known(generation, revision, rows);
    }

    /** What can be told of the same paths, in no older state than a head that was read after they were looked up. */
    synchronized Known confirm(Known known, Head head) {
        if (head.revision() == known.revision()) {
            return known;
        }
        boolean restored = head.revision() < known.revision();
        if (restored || (head.revision() > revision && !committing)) {
            startOver(head.revision());
        }
        return head.revision() <= revision ? lookUp(known.rows().keySet()) : new Known(generation, revision, Map.of());
    }

    /** Keeps rows whose query began after the look-up, unless a commit has come in between and may have changed them. */
    synchronized void loaded(Known before, Map<String, Optional<Property>> rows) {
        if (before.generation() == generation && before.revision() == revision) {
            rows.forEach(this::keep);
        }
    }

    /** While it is set, a head that is ahead may be this replica's own, and so voids nothing. */
    synchronized void setCommitting(boolean underWay) {
        committing = underWay;
    }

    /**
 * Takes in a commit: the rows that it has seen, as it left them, and whether those include all that it changed. Rows
 * that it created are left out, since most are not asked for soon and would only push others out.
 */
    synchronized void committed(long from, long to, Map<String, Optional<Property>> rows, boolean complete) {
        if (from != revision || !complete) {
            startOver(to);
        }
        revision = to;
rows.forEach((path, row) -> keep(path, row.filter(property -> property.updated() != null || property.revision() <= from)));
    }

    synchronized void forget() {
        startOver(-1);
    }

    private void startOver(long at) {
        generation++;
        revision = at;
    }

    /** A lock lapses without a commit, so a row that has a timed one is always read anew. */
    private void keep(String path, Optional<Property> row) {
        row.filter(property -> property.size() <= LARGEST && property.lapses() == null)
                .ifPresentOrElse(
                        property -> entries.put(property.path(), new Entry(generation, property)),
                        () -> entries.invalidate(new PropertyPath(namespace, path)));
    }
}
