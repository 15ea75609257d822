package io.propstore.property;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a transaction holds in memory: the rows that it has seen, and the changes that are not yet in the database. */
final class Workspace {
    private final Map<String, Optional<Property>> rows = new HashMap<>();
    private final List<Change> pending = new ArrayList<>();
    private long bytes;
    private boolean complete = true;

    boolean knows(String path) {
        return rows.containsKey(path);
    }

    /** What is at a known path, expired or not. */
    Optional<Property> at(String path) {
        return rows.getOrDefault(path, Optional.empty());
    }

    void remember(Map<String, Optional<Property>> loaded) {
        loaded.forEach((path, row) -> {
            rows.putIfAbsent(path, row);
            bytes += row.map(Property::size).orElse((long) path.length());
        });
    }

    void add(Change change) {
        pending.add(change);
        replace(change.origin(), change.target());
        bytes += change.event().size();
    }

    /** By local path, as its changes leave them. */
    Map<String, Optional<Property>> rows() {
        return rows;
    }

    /** Whether it still knows every row that the transaction has changed. */
    boolean isComplete() {
        return complete;
    }

    int pendingCount() {
        return pending.size();
    }

    /** Roughly what it has taken in since it last forgot. */
    long bytes() {
        return bytes;
    }

    /** Hands over the oldest pending changes. */
    List<Change> take(int count) {
        List<Change> oldest = pending.subList(0, count);
        List<Change> taken = List.copyOf(oldest);
        oldest.clear();
        return taken;
    }

    /** Takes back the latest pending changes. */
    void undo(long count) {
        for (long undone = 0; undone < count; undone++) {
            Change change = pending.remove(pending.size() - 1);
            replace(change.target(), change.origin());
        }
    }

    /** Forgets the rows that were written before a revision, and returns roughly the bytes of those that remain. */
    long forgetBefore(long revision) {
        rows.values().removeIf(row -> row.isPresent() && row.get().revision() < revision);
        bytes = 0;
        return rows.entrySet().stream()
                .mapToLong(row -> row.getValue().map(Property::size).orElse((long)
                        row.getKey().length()))
                .sum();
    }

    void forget() {
        rows.clear();
        pending.clear();
        complete = false;
        bytes = 0;
    }

    private void replace(@Nullable Property before, @Nullable Property after) {
        if (before != null && !before.isTrashed()) {
            rows.put(before.path().local(), Optional.empty());
        }
        if (after != null && !after.isTrashed()) {
            rows.put(after.path().local(), Optional.of(after));
        }
    }
}
