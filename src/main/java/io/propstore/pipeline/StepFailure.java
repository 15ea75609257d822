package io.propstore.pipeline;

import com.google.common.base.Ascii;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/** A problem at a place in a pipeline, which its detail names too. It keeps the code of its cause. */
public final class StepFailure extends Problem {
    private static final long serialVersionUID = 1L;
    private static final int MAX_DETAIL = 4000;

    /** @param step counted from 1; 0 for what stands outside the steps */
    @RegisterForReflection
    record Saved(ErrorCode code, String detail, int step, int line, boolean mayPass) {}

    private final int step;
    private final int line;
    private final boolean mayPass;
    private boolean pastLimit;

    StepFailure(Saved saved) {
        super(saved.code(), saved.detail());
        this.step = saved.step();
        this.line = saved.line();
        this.mayPass = saved.mayPass();
    }

    /** Gives a problem its place, unless it has one from a pipeline that was called there. */
    static StepFailure of(Problem cause, Place place, @Nullable String pipeline) {
        if (cause instanceof StepFailure placed) {
            return placed;
        }
        String detail = place.describe(pipeline) + ": " + Ascii.truncate(cause.detail(), MAX_DETAIL, "...");
        boolean mayPass =
                cause instanceof OutsideCommand.Transient || cause.code().isTemporary();
        StepFailure failure = new StepFailure(new Saved(cause.code(), detail, place.step(), place.line(), mayPass));
        failure.pastLimit = cause instanceof Interpreter.Final || cause.code() == ErrorCode.TOO_LARGE;
        return failure;
    }

    /** Counted from 1; 0 for what stands outside the steps. */
    public int step() {
        return step;
    }

    public int line() {
        return line;
    }

    /** Whether an outside service was unreachable or answered 429 or 5xx, or this one was overloaded or unavailable. */
    public boolean isTransient() {
        return mayPass;
    }

    /** Whether the run went past a limit, so that another attempt would only take as much again. */
    public boolean isPastLimit() {
        return pastLimit;
    }

    void setPastLimit() {
        pastLimit = true;
    }

    Saved save() {
        return new Saved(code(), detail(), step, line, mayPass);
    }
}
