package io.propstore.event;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The latest commits. Events never change, so followers who keep up read them here and not from the database. */
final class LogTail {
    private static final long CAPACITY_BYTES = 8 << 20;

    /** Beyond this it keeps only the last second's commits, since the collector copies what it holds again and again. */
    private static final long RESTING_BYTES = 1 << 20;

    private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Commit(List<Event> events, long size, long added) {}

    private final Map<String, NavigableMap<Long, Commit>> byFirstRevision = new HashMap<>();
    private final Deque<Commit> oldestFirst = new ArrayDeque<>();
    private long size;

    synchronized void add(List<Event> events) {
        long now = System.nanoTime();
        Commit commit =
                new Commit(events, events.stream().mapToLong(Event::size).sum(), now);
        commits(events.get(0).namespace()).put(events.get(0).revision(), commit);
        oldestFirst.add(commit);
        size += commit.size();
        while (size > CAPACITY_BYTES
                || (size > RESTING_BYTES && now - oldestFirst.element().added() > RECENT_NANOS)) {
            Commit oldest = oldestFirst.remove();
            Event first = oldest.events().get(0);
            commits(first.namespace()).remove(first.revision());
            size -= oldest.size();
        }
    }

    /** A page of the events that follow a revision without a gap; empty if the next one is not here. */
    synchronized List<Event> after(String namespace, long revision, int limit) {
        NavigableMap<Long, Commit> commits = commits(namespace);
        List<Event> page = new ArrayList<>();
        long bytes = 0;
        Map.Entry<Long, Commit> entry = commits.floorEntry(revision + 1);
        while (entry != null && page.size() < limit && bytes < EventRepository.PAGE_BYTES) {
            long index = revision + 1 + page.size() - entry.getKey();
            List<Event> events = entry.getValue().events();
            if (index < 0) {
                break;
            } else if (index < events.size()) {
                Event event = events.get((int) index);
                page.add(event);
                bytes += event.size();
            } else {
                entry = commits.higherEntry(entry.getKey());
            }
        }
        return page;
    }

    private NavigableMap<Long, Commit> commits(String namespace) {
        return byFirstRevision.computeIfAbsent(namespace, _ -> new TreeMap<>());
    }
}
