package io.propstore.trigger;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.event.Event;
import io.propstore.event.Trace;
import io.propstore.path.PropertyPath;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run that has not ended.
 *
 * @param listener the revision of its listener's version
 * @param cause its event; null for a job
 * @param queued whether it waits for a free call slot, or for its listener to be enabled
 * @param forced whether it goes on although its listener is disabled or deleted
 * @param turn counts its changes in the queue
 */
record Run(
        long id,
        long listener,
        UUID listenerUuid,
        @Nullable Cause cause,
        Trace trace,
        boolean held,
        boolean queued,
        boolean forced,
        long turn,
        Progress progress) {
    /**
     * @param revision null once the run carries the event itself
     * @param uuid null for a run that is out of order by request
     * @param denied whether its author could not read it when that was last checked
     */
    record Cause(
            @Nullable Long revision,
            UUID id,
            @Nullable UUID uuid,
            @Nullable String key,
            @Nullable String path,
            boolean denied) {
        /** Whether the author may not read the event that the run carries. A move was reduced to its readable ends before. */
        boolean isDeniedTo(Caller author) {
            return denied
                    || (path != null
                            && !Event.MOVED.equals(key)
                            && !author.using(Listener.COMMAND)
                                    .may(Right.READ, new PropertyPath(author.namespace(), path)));
        }
    }

    /** A run as of one of its changes in the queue. */
    record Turn(long id, long number) {}

    /** Runs that share a lane go in order. The key is a property's uuid or a path. */
    record Lane(UUID listener, Object key) {}

    /**
     * @param faults attempts that failed for another cause than an outside service
     * @param retried when it was last queued again by hand
     * @param running whether its last commit left it at an outside call or a wait
     * @param committed whether it has changed something, or has got past an outside call
     * @param worked nanoseconds in its steps and calls
     */
    record Progress(
            long attempts,
            long faults,
            @Nullable Long started,
            @Nullable Long retried,
            boolean running,
            boolean committed,
            long worked) {
        /** Whether an earlier turn has left anything. */
        boolean wasSeen() {
            return attempts > 0;
        }

        /** Going on after an outside call is no new attempt. */
        Progress begun(long now) {
            return new Progress(
                    running ? attempts : attempts + 1,
                    faults,
                    requireNonNullElse(started, now),
                    retried,
                    true,
                    committed,
                    worked);
        }

        Progress failed(boolean outage) {
            return new Progress(attempts, outage ? faults : faults + 1, started, retried, false, committed, worked);
        }

        Progress afterCommit() {
            return new Progress(attempts, faults, started, retried, running, true, worked);
        }

        Progress afterWork(long nanos) {
            return new Progress(attempts, faults, started, retried, running, committed, worked + nanos);
        }
    }

    /** Its event, if that is in its baggage rather than in the log. */
    Optional<Cause> carriedEvent() {
        return Optional.ofNullable(cause).filter(each -> each.revision() == null);
    }

    /** Where its event is in the log. */
    Optional<Long> eventRevision() {
        return Optional.ofNullable(cause).map(Cause::revision);
    }

    Turn currentTurn() {
        return new Turn(id, turn);
    }

    List<Lane> lanes() {
        return cause == null ? List.of() : lanes(listenerUuid, cause.uuid(), cause.path());
    }

    static List<Lane> lanes(UUID listener, @Nullable UUID eventUuid, @Nullable String eventPath) {
        if (eventUuid == null) {
            return List.of();
        }
        Lane byUuid = new Lane(listener, eventUuid);
        return eventPath == null ? List.of(byUuid) : List.of(byUuid, new Lane(listener, eventPath));
    }
}
