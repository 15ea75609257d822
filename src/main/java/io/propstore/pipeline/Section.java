package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.expression.Binding;
import io.propstore.path.PropertyPath;
import io.propstore.yaml.Yaml;
import java.util.Optional;
import java.util.Set;

/** A bean that gives pipelines one more top-level key. */
public interface Section {
    String key();

    /** The JSON Schema of what stands under the key, with a description, for editors. */
    JsonNode schema();

    /** Checks what stands under the key. It refuses with {@link Yaml#fault}, and touches no store. */
    Part read(Yaml yaml);

    /** What a pipeline with this text gets although it lacks the key. */
    default Optional<Part> impliedBy(String text) {
        return Optional.empty();
    }

    /** What one pipeline says under the key. It is immutable, and shared between runs. */
    interface Part {
        /** The names that it adds to the scope of the pipeline's expressions. */
        Set<String> names();

        /**
         * What one of its names stands for. It is asked once in each transaction, used or not, so it does no work yet.
         * The binding is used by that transaction alone, and may keep an index.
         */
        Binding bind(String name, Run run);
    }

    /** The run in which a name is used. */
    interface Run {
        /** The folder of the stored pipeline that was started; empty for an ad hoc one. */
        Optional<String> location();

        /**
         * The result of a stored pipeline, which runs once per run, at the first call, on no body and within the
         * transaction under way. It blocks.
         */
        JsonNode resultOf(PropertyPath pipeline);
    }
}
