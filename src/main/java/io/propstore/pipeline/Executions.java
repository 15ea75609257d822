package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.json.JsonString;
import io.propstore.json.Lossless;
import io.propstore.path.PropertyPath;
import io.propstore.property.Property;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Starts runs, and restores them from checkpoints. */
@Singleton
public class Executions {
    private final Engine engine;

    Executions(Engine engine) {
        this.engine = engine;
    }

    /**
     * A run of a listener or a job. It has the rights of the actor that advances it.
     *
     * @param runId part of the {@code Idempotency-Key} of its outside calls
     * @param event its {@code event} and first {@code body}; null for a job
     */
    public Execution start(Pipeline pipeline, PropertyPath path, String runId, @Nullable JsonNode event) {
        JsonNode given = JsonString.markAll(requireNonNullElse(event, NullNode.getInstance()));
        return start(
                new State.Origin(runId, path.folder(), given),
                Frame.start(pipeline, path, List.of(), given, JsonNodeFactory.instance.objectNode()));
    }

    /** The execution that gave a {@link Execution#checkpoint}. It parses pipelines, so it belongs on a worker thread. */
    public Execution restore(String checkpoint) {
        State.Saved saved = Lossless.read(checkpoint, State.Saved.class);
        List<Frame> frames = saved.frames().stream()
                .map(frame -> new Frame(engine.pipelines().parse(frame.source().text()), frame))
                .toList();
        return new Execution(engine, new State(saved, frames), null);
    }

    Execution adHoc(String text) {
        return request(
                null,
                Frame.start(
                        engine.pipelines().parseNew(text),
                        null,
                        List.of(),
                        NullNode.getInstance(),
                        JsonNodeFactory.instance.objectNode()));
    }

    Execution stored(Property property, JsonNode body, ObjectNode vars) {
        JsonString.markAll(vars);
        Pipeline pipeline = engine.pipelines().of(property);
        return request(
                property.path().folder(),
                Frame.start(pipeline, property.path(), List.of(requireNonNull(property.author())), body, vars));
    }

    private Execution request(@Nullable String location, Frame first) {
        return start(new State.Origin(UUID.randomUUID().toString(), location, NullNode.getInstance()), first);
    }

    private Execution start(State.Origin origin, Frame first) {
        return new Execution(engine, new State(origin, first), null);
    }
}
