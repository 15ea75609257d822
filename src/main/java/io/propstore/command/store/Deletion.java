package io.propstore.command.store;

import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Guards that the commands which remove many properties share. */
final class Deletion {
    /** How long the trash bin keeps a property unless told otherwise. */
    static final Duration TRASH_TIME = Duration.ofDays(30);

    private Deletion() {}

    static void refuseCatchAll(PathPattern pattern) {
        if (pattern.isCatchAll()) {
            throw ErrorCode.CATCH_ALL_REFUSED.problem(
                    Problem.quote(pattern.local()) + " stands for the whole namespace. Name a folder, as in 'app/**'.");
        }
    }

    static void refuseRevisionOfMany(PathPattern pattern, @Nullable Long ifRevision) {
        if (ifRevision != null && !pattern.isExact()) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "'ifRevision' is for one property, not for a pattern with a wildcard.");
        }
    }
}
