package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.pipeline.flow.Role;
import java.util.List;
import java.util.Map;

/**
 * What a pipeline does, as far as that shows without running it.
 *
 * @param sections what it says under the keys that sections add
 * @param calls whether a step runs another pipeline
 */
public record Outline(List<Section.Part> sections, List<Invocation> steps, boolean calls) {
    /** A step's command, with those of its arguments that hold no expression. */
    public record Invocation(String command, Map<String, JsonNode> literals) {}

    public static Outline of(Pipeline pipeline) {
        return new Outline(
                List.copyOf(pipeline.preamble().names().values()),
                pipeline.steps().stream()
                        .map(step -> new Invocation(step.declaration().name(), step.known()))
                        .toList(),
                pipeline.steps().stream().anyMatch(step -> step.role() == Role.CALL));
    }
}
