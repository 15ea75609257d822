package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.pipeline.flow.Listen;
import io.propstore.pipeline.flow.Schedule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A checked pipeline. It is immutable, and the same in every namespace. */
public final class Pipeline {
    /** A value that is worked out before the first step. */
    record Initial(Place place, Argument value) {}

    /** What stands beside the steps. */
    record Preamble(
            JsonNode headers,
            Map<String, Initial> vars,
            @Nullable Initial body,
            Map<String, Section.Part> names) {}

    /** What the first step says of when it runs. */
    record Trigger(Optional<Listen> listen, Optional<Schedule> schedule) {
        static final Trigger NONE = new Trigger(Optional.empty(), Optional.empty());
    }

    private final String text;
    private final int weight;
    private final Preamble preamble;
    private final List<Step> steps;
    private final Blocks blocks;
    private final Trigger trigger;
    private final Optional<StepFailure> pitfall;
    private final boolean mayCommit;

    Pipeline(
            String text,
            int weight,
            Preamble preamble,
            List<Step> steps,
            Trigger trigger,
            Optional<StepFailure> pitfall) {
        this.text = text;
        this.weight = weight;
        this.preamble = preamble;
        this.steps = steps;
        this.blocks = new Blocks(steps);
        this.trigger = trigger;
        this.pitfall = pitfall;
        this.mayCommit = steps.stream().anyMatch(Step::mayCommit);
    }

    public String text() {
        return text;
    }

    /** Roughly the bytes that it takes. */
    public int weight() {
        return weight;
    }

    /** What it listens to, if its first step is {@code event.listen}. */
    public Optional<Listen> listen() {
        return trigger.listen();
    }

    /** When it fires, if its first step is {@code job}. */
    public Optional<Schedule> schedule() {
        return trigger.schedule();
    }

    /** Why its text is refused when it is new; see {@link Pitfalls}. */
    Optional<StepFailure> pitfall() {
        return pitfall;
    }

    Preamble preamble() {
        return preamble;
    }

    List<Step> steps() {
        return steps;
    }

    Blocks blocks() {
        return blocks;
    }

    /** Whether a run may take more than one transaction. */
    boolean mayCommit() {
        return mayCommit;
    }
}
