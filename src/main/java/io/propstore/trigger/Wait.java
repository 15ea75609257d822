package io.propstore.trigger;

import io.smallrye.mutiny.Uni;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a held run waits for. */
sealed interface Wait {
    /** Its next attempt, after a failure. */
    record Retry(Long due) implements Wait {}

    /** The end of a step's {@code wait}. */
    record Pause(Long due) implements Wait {}

    /** A free slot for its outside call. It has no lease, so it costs nothing meanwhile. */
    record Slot() implements Wait {
        @Override
        public @Nullable Long due() {
            return null;
        }
    }

    /**
     * Work that this replica does outside the transaction, once that has committed.
     *
     * @param due the end of its lease
     */
    record Lease(Long due, Kind kind, Supplier<Uni<Resumed>> resume) implements Wait {}

    enum Kind {
        CALL,
        /** A preempted segment, which runs again without the head. */
        SPECULATION,
        /** Nothing: the run has only committed, as it does before {@code finally}. */
        COMMIT
    }

    /** When the run is taken up again, if nothing else does so before. */
    @Nullable
    Long due();
}
