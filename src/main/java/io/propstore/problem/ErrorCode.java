package io.propstore.problem;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Locale;

/** Every way in which a request can be refused, with its HTTP status. */
@RegisterForReflection
public enum ErrorCode {
    INVALID_PATH(400),
    INVALID_PARAMETER(400),
    INVALID_VALUE(400),
    INVALID_PIPELINE(400),
    INVALID_QUERY(400),
    CATCH_ALL_REFUSED(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    UNKNOWN_COMMAND(404),
    METHOD_NOT_ALLOWED(405),
    ALREADY_EXISTS(409),
    REVISION_PRUNED(410),
    REVISION_MISMATCH(412),
    TOO_LARGE(413),
    UNSUPPORTED_ENCODING(415),
    PIPELINE_FAILED(422),
    LOCKED(423),
    OVERLOADED(429),
    UNAVAILABLE(503);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    /** The name that clients see. */
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether the same request may succeed later without any change. */
    public boolean isTemporary() {
        return this == OVERLOADED || this == UNAVAILABLE;
    }

    public Problem problem(String detail) {
        return new Problem(this, detail);
    }
}
