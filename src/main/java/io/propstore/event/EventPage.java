package io.propstore.event;

import java.util.List;

/** Events in order, and the revision up to which the log was searched for them. */
public record EventPage(List<Event> events, long reached) {
    /** The position of a reader who has handled only the first so many events. Revisions may have a {@link Gap}. */
    public long reachedAfter(int handled) {
        return handled == events.size() ? reached : events.get(handled).revision() - 1;
    }
}
