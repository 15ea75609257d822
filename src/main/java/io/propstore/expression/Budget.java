package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.json.Json;
import io.propstore.json.JsonString;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The time and memory of one run. Memory is estimated: what the run retains, and what the expression under way has
 * allocated. It is used by one thread at a time. Past a limit it fails as {@code pipeline_failed}, and as
 * {@code overloaded} when the other runs have left too little.
 */
public final class Budget implements AutoCloseable {
    /** Runs draw on the shared memory in such portions. The first is free, so large runs cannot starve small ones. */
    private static final long PORTION = 256 << 10;

    record Limits(long value, long run, long total, int nesting) {}

    private final Limits limits;
    private final AtomicLong shared;
    private final Duration time;
    private long deadline;
    private long retained;
    private long allocated;
    private long drawn;
    private long evaluations;
    private boolean exceeded;
    private Consumer<Budget> onCheck = _ -> {};

    Budget(Limits limits, AtomicLong shared, Duration time) {
        this.limits = limits;
        this.shared = shared;
        this.time = time;
        this.deadline = System.nanoTime() + time.toNanos();
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
    }

    /** Sets an action that runs at each check of the time. It may end the work by throwing. */
    public void onCheck(Consumer<Budget> action) {
        onCheck = action;
    }

    /** Sleeps without using up the run's time. */
    public void pause(Duration length) {
        long start = System.nanoTime();
        LockSupport.parkNanos(length.toNanos());
        deadline += System.nanoTime() - start;
    }

    /** Whether the run has gone past one of its limits. */
    public boolean isExceeded() {
        return exceeded;
    }

    /** Records that the run has gone past a limit, and returns the failure to throw. */
    public Problem exceed(String detail) {
        exceeded = true;
        return Values.failure(detail);
    }

    /** The action comes first, so a run that only a stall has put past its limit is preempted, and gets another try. */
    public void checkTime() {
        onCheck.accept(this);
        if (System.nanoTime() - deadline > 0) {
            String seconds =
                    BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString();
            throw exceed("The run is past its time limit of " + seconds + " s.");
        }
    }

    /** A number that stays the same only during the evaluation of one template. */
    public long evaluations() {
        return evaluations;
    }

    /** The bytes that a value takes. It refuses one that is too large or too deep, and stops counting there. */
    public long weigh(JsonNode value) {
        return Weight.of(value, this).bytes();
    }

    /** Accounts for what the run keeps from step to step; a negative number gives memory back. */
    public void retain(long bytes) {
        settle(retained + bytes, allocated);
    }

    /** A property's data, unless it would be too large in memory. */
    public JsonNode data(Property property) {
        String text = property.effectiveValue();
        return text == null ? NullNode.getInstance() : property.type().isJson() ? json(text) : text(text);
    }

    /** Parses JSON, unless it would be too large in memory. What is not well-formed is {@code invalid_value}. */
    public JsonNode json(String text) {
        allocate(checkSize(Weight.ofJson(text, this)));
        return JsonString.markAll(Json.parse(text));
    }

    /** Counts text that is already made. */
    public JsonNode text(String text) {
        allocateText(text.length());
        return TextNode.valueOf(text);
    }

    /** Does work whose allocations are garbage afterwards, or are then retained by the caller. */
    public <T> T temporarily(Supplier<T> work) {
        long before = allocated;
        try {
            return work.get();
        } finally {
            settle(retained, before);
        }
    }

    @Override
    public void close() {
        settle(0, 0);
    }

    /** Evaluates a template. It counts at its end too, since it may be part of a pipeline that another one waits for. */
    JsonNode evaluate(Supplier<JsonNode> template) {
        checkTime();
        evaluations++;
        try {
            return temporarily(template);
        } finally {
            evaluations++;
        }
    }

    /** Makes a value, of whose allocations no more than its own weight stays. */
    JsonNode keep(Supplier<JsonNode> work) {
        long before = allocated;
        JsonNode value = work.get();
        if (allocated > before) {
            settle(retained, Math.min(allocated, before + weigh(value)));
        }
        return value;
    }

    void allocate(long bytes) {
        settle(retained, allocated + bytes);
    }

    /** To be called before text of this length is made. */
    void allocateText(long length) {
        allocate(checkSize(Weight.ofText(length)));
    }

    long checkSize(long bytes) {
        if (bytes > limits.value()) {
            throw exceed("A value is too large: it would take more than " + limits.value()
                    + " bytes of memory (propstore.limit.run-value).");
        }
        return bytes;
    }

    void checkNesting(int depth) {
        if (depth > limits.nesting()) {
            throw exceed("A value is nested deeper than " + limits.nesting() + " levels.");
        }
    }

    private void settle(long newRetained, long newAllocated) {
        long total = Math.max(0, newRetained + newAllocated);
        if (total > limits.run()) {
            throw exceed("The run needs more than " + limits.run() + " bytes of memory (propstore.limit.run-memory).");
        }
        long more = total / PORTION * PORTION - drawn;
        if (more != 0 && shared.addAndGet(more) > limits.total() && more > 0) {
            shared.addAndGet(-more);
            throw ErrorCode.OVERLOADED.problem("Other runs hold the memory that this one needs. Try again shortly.");
        }
        drawn += more;
        retained = newRetained;
        allocated = newAllocated;
    }
}
