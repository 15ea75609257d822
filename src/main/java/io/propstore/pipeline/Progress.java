package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.json.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a request's run stands after a segment. It has one of three: a way to go on, a result or a failure.
 *
 * @param result JSON text
 * @param repeatable whether the segment failed for a passing reason of this service's, and nothing is to follow it
 */
record Progress(
        @Nullable Execution next,
        @Nullable String result,
        @Nullable StepFailure failure,
        boolean repeatable,
        Journal journal) {
    static Progress before(Execution next, Journal journal) {
        return new Progress(next, null, null, false, journal);
    }

    /** It writes the result, so it belongs on a worker thread. A request gives up on a run at its first failure. */
    static Progress of(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Suspended(Execution next, Journal journal) -> before(next, journal);
            case Outcome.Preempted(Execution next, Journal journal) -> before(next, journal);
            case Outcome.Failed(StepFailure failure, Optional<Execution> cleanup, Journal journal) ->
                cleanup.map(next -> before(next, journal))
                        .orElseGet(() ->
                                new Progress(null, null, failure, failure.code().isTemporary(), journal));
            case Outcome.GivenUp(StepFailure failure, Journal journal) ->
                new Progress(null, null, failure, false, journal);
            case Outcome.Finished(JsonNode result, Journal journal) ->
                new Progress(null, Json.write(result), null, false, journal);
            case Outcome.Unwanted _ -> throw new IllegalStateException("A request has no event to filter");
        };
    }

    /** The result of a run that has ended, or its failure thrown. */
    String answer() {
        if (failure != null) {
            throw failure;
        }
        return requireNonNull(result);
    }
}
