package io.propstore.trigger;

import io.propstore.event.Event;
import io.propstore.path.PatternIndex;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The listeners of a namespace at one place in its log. An event costs only as much as the listeners whose path it matches. */
final class ListenerIndex {
    private final Map<UUID, Listener> byUuid = new HashMap<>();
    private final PatternIndex<Listener> byPattern = new PatternIndex<>();

    ListenerIndex(List<Listener> listeners) {
        listeners.forEach(this::add);
    }

    synchronized void add(Listener listener) {
        byUuid.put(listener.uuid(), listener);
        if (listener.pattern() != null) {
            byPattern.add(listener.pattern(), listener);
        }
    }

    synchronized boolean contains(UUID uuid) {
        return byUuid.containsKey(uuid);
    }

    synchronized Optional<Listener> remove(UUID uuid) {
        Listener listener = byUuid.remove(uuid);
        if (listener != null && listener.pattern() != null) {
            byPattern.remove(listener.pattern(), listener);
        }
        return Optional.ofNullable(listener);
    }

    /** Those whose key and path the event matches, whatever their authors may read. */
    synchronized List<Listener> matching(Event event) {
        if (byPattern.isEmpty()) {
            return List.of();
        }
        Set<Listener> matches = new LinkedHashSet<>();
        event.subject().forEachMatch(byPattern, matches::add);
        return matches.stream().filter(listener -> listener.wants(event)).toList();
    }
}
