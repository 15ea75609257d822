package io.propstore.trigger;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.event.Event;
import io.propstore.event.EventView;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.path.Selection;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One version of a stored pipeline that starts by itself: on events, or as a job on its schedule.
 *
 * @param revision of the write that saved this version
 * @param eventKey with wildcards; null for a job
 * @param pattern null for a job, and for a listener in whose namespace no path can match
 * @param authorReads what its author could read when it was saved, if that is known
 */
record Listener(
        long revision,
        UUID uuid,
        PropertyPath path,
        String author,
        @Nullable Long expires,
        @Nullable PathPattern eventKey,
        @Nullable PathPattern pattern,
        @Nullable ReadScope authorReads) {
    /** The command by which grants name listening. */
    static final String COMMAND = "event.listen";

    /** Keys have no slash, so as patterns their {@code *} stands for any characters. */
    boolean wants(Event event) {
        return eventKey != null
                && eventKey.matches(new PropertyPath(event.namespace(), event.key()))
                && (expires == null || event.timestamp() < expires);
    }

    /** The events that a listener's author may see. */
    static EventView view(Caller author) {
        return new EventView(author.using(COMMAND), PathPattern.everything(author.namespace()));
    }

    /**
     * Tells, of the events that its author may not read, those that the listener has lost from those that it never heard.
     * Where the former rights are unknown, an author who may not even read the listener has lost them all.
     */
    Predicate<Event> lostEvents(Caller presentAuthor) {
        if (authorReads == null) {
            boolean lostAll = !presentAuthor.may(Right.READ, path);
            return _ -> lostAll;
        }
        Selection before = authorReads.toSelection(path.namespace());
        return event -> event.subject().path() == null
                ? before.isWholeNamespace()
                : before.matches(event.subject().path());
    }

    Listener movedTo(PropertyPath place, long moveRevision) {
        return new Listener(moveRevision, uuid, place, author, expires, eventKey, pattern, authorReads);
    }
}
