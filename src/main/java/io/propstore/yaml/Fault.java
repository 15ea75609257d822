package io.propstore.yaml;

import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;

/** A mistake at a line of a document. */
public final class Fault extends Problem {
    private static final long serialVersionUID = 1L;

    private final int line;

    Fault(ErrorCode code, String detail, int line) {
        super(code, detail);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
