package io.propstore.event;

import io.propstore.problem.ErrorCode;
import java.util.List;

/** The end of a namespace's log, and the database's time when it was seen there. */
public record Head(
        String namespace, long revision, long logBytes, long logCapacity, long pruned, long now, List<Gap> gaps) {
    private static final String LIST_AGAIN = "List the properties again and go on from the X-Revision of that list.";

    public Head after(List<Event> events) {
        long bytes = events.stream().mapToLong(Event::size).sum();
        return new Head(namespace, revision + events.size(), logBytes + bytes, logCapacity, pruned, now, gaps);
    }

    public Head at(long time) {
        return new Head(namespace, revision, logBytes, logCapacity, pruned, time, gaps);
    }

    Head withCapacity(long capacity) {
        return new Head(namespace, revision, logBytes, capacity, pruned, now, gaps);
    }

    /**
     * Refuses a client's revision that this log never had. A reader who went on from one that is yet to come would skip
     * events, and one who has a revision from a gap has seen changes that are lost.
     */
    public void requireReached(long wanted) {
        if (wanted > revision) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "There is no revision " + wanted + " yet: the namespace is only at " + revision + ".");
        }
        for (Gap gap : gaps) {
            if (gap.after() < wanted && wanted < gap.upTo()) {
                throw ErrorCode.REVISION_PRUNED.problem("The database was restored to revision " + gap.after()
                        + ", so revision " + wanted + " is lost. " + LIST_AGAIN);
            }
        }
    }

    /** Moves a position in the log past the gaps that it touches. No event lies in between. */
    long skipGaps(long position) {
        long skipped = position;
        for (Gap gap : gaps) {
            if (gap.after() <= skipped && skipped < gap.upTo()) {
                skipped = gap.upTo();
            }
        }
        return skipped;
    }

    /** Refuses a reader who needs the events after a revision, if some of them are gone. */
    public void requireEventsAfter(long wanted) {
        if (skipGaps(wanted) < pruned) {
            throw ErrorCode.REVISION_PRUNED.problem("The events up to revision " + pruned
                    + " were pruned, so those after " + wanted + " are not all there. " + LIST_AGAIN);
        }
    }
}
