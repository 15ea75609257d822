package io.propstore.trigger;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a turn leaves of a run. */
sealed interface Fate {
    Run run();

    /** The texts that a run carries from one turn to the next, which can be large. */
    record Baggage(
            @Nullable String error,
            @Nullable String journal,
            @Nullable String checkpoint,
            @Nullable String cleanup,
            @Nullable String event) {
        static final Baggage NONE = new Baggage(null, null, null, null, null);

        long size() {
            return Stream.of(error, journal, checkpoint, cleanup, event)
                    .mapToLong(text -> text == null ? 0 : text.length())
                    .sum();
        }
    }

    /** Its listener did not want the event after all. It leaves no trace. */
    record Dropped(Run run) implements Fate {}

    /** It waits for an earlier run in one of its lanes. */
    record Blocked(Run run) implements Fate {}

    /** It waits, without having been tried, for a free call slot or for its listener to be enabled. */
    record Queued(Run run) implements Fate {}

    /** It was waiting, and its listener has been deleted. */
    record Cancelled(Run run) implements Fate {}

    /** It has been tried, and goes on later. */
    record Held(Run run, Run.Progress progress, Wait waitsFor, Baggage baggage) implements Fate {}

    /**
     * It is done, or parked as failed.
     *
     * @param denied whether its author may not read its event
     */
    record Ended(
            Run run,
            Listener listener,
            boolean failed,
            boolean denied,
            Run.Progress progress,
            long finished,
            Baggage baggage)
            implements Fate {}

    default Baggage baggage() {
        return Baggage.NONE;
    }

    /** Whether the attempt has failed, for now or for good. */
    default boolean isFailure() {
        return (this instanceof Held held && held.waitsFor() instanceof Wait.Retry)
                || (this instanceof Ended ended && ended.failed());
    }

    /** Whether later runs in its lanes may go on. */
    default boolean leavesQueue() {
        return this instanceof Dropped || this instanceof Ended || this instanceof Cancelled;
    }

    /** Whether the run's row stays as it is. */
    default boolean changesNothing() {
        return this instanceof Queued && run().queued();
    }
}
