package io.propstore.property;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.propstore.event.Head;
import io.propstore.path.PropertyPath;
import io.propstore.property.PropertyRepository.Version;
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

    /** A generation that is never the present one. */
    private static final long VOID = -1;

    /** A row. It is void unless its generation is the present one, but stands for its revision as long as its history does. */
    record Entry(long generation, long history, Property property) {}

    /** Rows by local path, expired or not, and the revision that they are no older than. */
    record Known(long generation, long revision, Map<String, Optional<Property>> rows) {
        /** The row as it was at a revision, if it was written by then and is known to have lasted until then. */
        Optional<Property> asOf(long moment, String path) {
            return rows.getOrDefault(path, Optional.empty())
                    .filter(row -> row.revision() <= moment && moment <= revision);
        }
    }

    private final String namespace;
    private final Cache<PropertyPath, Entry> entries;
    private long generation;
    private long history;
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
        history += restored ? 1 : 0;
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
        rows.forEach((path, row) ->
                keep(path, row.filter(property -> property.updated() != null || property.revision() <= from)));
    }

    /** Changes whenever revisions may have been given out anew. */
    synchronized long history() {
        return history;
    }

    /** The row of a version that was read after that history was. */
    Optional<Property> at(Version version, long asOf) {
        return Optional.ofNullable(entries.getIfPresent(new PropertyPath(namespace, version.path())))
                .filter(entry -> entry.history() == asOf)
                .map(Entry::property)
                .filter(version::is);
    }

    /** Keeps a row, which was read after that history was, for {@link #at} alone. */
    synchronized void seen(Property row, long asOf) {
        if (asOf == history && isSteady(row)) {
            entries.asMap()
                    .merge(
                            row.path(),
                            new Entry(VOID, history, row),
                            (old, fresh) -> old.generation() == generation ? old : fresh);
        }
    }

    synchronized void forget() {
        history++;
        startOver(-1);
    }

    private void startOver(long at) {
        generation++;
        revision = at;
    }

    /** A lock lapses without a commit, so a row that has a timed one is always read anew. */
    private static boolean isSteady(Property row) {
        return row.size() <= LARGEST && row.lapses() == null;
    }

    private void keep(String path, Optional<Property> row) {
        row.filter(KnownRows::isSteady)
                .ifPresentOrElse(
                        property -> entries.put(property.path(), new Entry(generation, history, property)),
                        () -> entries.invalidate(new PropertyPath(namespace, path)));
    }
}
