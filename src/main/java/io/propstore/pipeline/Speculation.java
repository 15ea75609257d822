package io.propstore.pipeline;

import com.google.common.collect.Maps;
import io.propstore.access.Caller;
import io.propstore.access.Grants;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Change;
import io.propstore.property.Store;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** What came of running a segment on a snapshot. */
sealed interface Speculation {
    /** The segment has to run with the head from start to end. */
    record Impossible() implements Speculation {}

    /**
     * The segment failed or changed nothing, so its outcome holds as of the snapshot.
     *
     * @param reads the paths that it read, and an empty one if it read more
     */
    record Unchanged(Outcome outcome, Set<Optional<PropertyPath>> reads) implements Speculation {}

    /**
     * The segment's outcome holds once its reads and writes have been made again with the head, with the same results.
     *
     * @param rights those that it ran with, by the authors of its pipelines
     * @param after what the run knows of the store in that outcome
     */
    record Changed(Outcome outcome, List<Operation> operations, Map<List<String>, List<Grants>> rights, Reads after)
            implements Speculation {
        /**
         * Returns false, and changes nothing, if anything has turned out differently.
         *
         * @param present gives the present rights of the pipelines of some authors
         * @param before what the run knew of the store at the start of the segment
         */
        boolean replay(Function<List<String>, Caller> present, SegmentStore store, Reads before) {
            if (!rights.equals(Maps.toMap(
                    rights.keySet(), authors -> present.apply(authors).bounds()))) {
                return false;
            }
            Consumer<Change> guard = before::guard;
            try {
                return store.whole(guard.andThen(after::follow), () -> {
                    for (Operation operation : operations) {
                        if (!operation.repeat(store).await().indefinitely()) {
                            throw ErrorCode.REVISION_MISMATCH.problem("What the segment read has changed.");
                        }
                    }
                    return true;
                });
            } catch (Problem _) {
                return false;
            }
        }
    }

    /** One read or write. */
    @FunctionalInterface
    interface Operation {
        /** Returns whether the result is the same as on the snapshot. */
        Uni<Boolean> repeat(Store store);
    }
}
