package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** How a segment ended. What must not stay has been taken back, so its transaction can commit in every case. */
public sealed interface Outcome {
    Journal journal();

    record Finished(JsonNode result, Journal journal) implements Outcome {}

    /** The listener's filter is false. */
    record Unwanted(Journal journal) implements Outcome {}

    /** The run goes on, once this segment has committed, with {@link Execution#resume}. */
    record Suspended(Execution next, Journal journal) implements Outcome {}

    /**
     * The segment took too long, and was rolled back to let others pass. {@link Execution#resume} runs it again without the
     * head.
     */
    record Preempted(Execution next, Journal journal) implements Outcome {}

    /**
     * The segment has changed nothing, and the execution that was advanced can be advanced again.
     *
     * @param cleanup runs the {@code finally} steps, if there are any, for whoever gives up on the run instead
     */
    record Failed(StepFailure failure, Optional<Execution> cleanup, Journal journal) implements Outcome {}

    /** The cleanup of a failed run has ended. If it failed too, the journal tells how. */
    record GivenUp(StepFailure failure, Journal journal) implements Outcome {}
}
