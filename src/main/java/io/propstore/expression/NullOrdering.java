package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;

/** Null is neither less nor greater than anything. This fails an expression, but only leaves an item out of a selection. */
final class NullOrdering extends Problem {
    private static final long serialVersionUID = 1L;

    NullOrdering(JsonNode left, JsonNode right) {
        super(
                ErrorCode.PIPELINE_FAILED,
                "Cannot order " + Values.describe(left) + " and " + Values.describe(right)
                        + ". A missing field is null: check its name, test it with != null first, or give it a default"
                        + " as in (body.total ?: 0).");
    }
}
