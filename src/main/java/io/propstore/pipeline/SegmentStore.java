package io.propstore.pipeline;

import io.propstore.access.Caller;
import io.propstore.property.Change;
import io.propstore.property.Store;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The store of one segment. The work that it is given may block, and so does each of these methods. */
interface SegmentStore extends Store {
    /** Does all of a segment's work or none, and shows the guard each change. */
    <T> T whole(Consumer<Change> guard, Supplier<T> work);

    /** If the work fails, its changes are taken back and the segment can go on. */
    <T> T atomically(Supplier<T> work);

    /** Tells the store that the run goes on with the result of a write, such as a revision or a new uuid. */
    default void noteResultUsed() {}

    /** Tells the store the rights with which the pipelines of these authors run. */
    default void noteRights(List<String> authors, Caller caller) {}
}
