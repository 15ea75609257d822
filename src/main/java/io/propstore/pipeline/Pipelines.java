package io.propstore.pipeline;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import io.propstore.property.ValueType;
import jakarta.inject.Singleton;

/** Turns text into pipelines, and remembers them. Its methods may take long, and so belong on a worker thread. */
@Singleton
public class Pipelines {
    /** Longer texts are read one at a time, which bounds the memory that reading takes. */
    private static final int SHORT_TEXT = 64 << 10;

    private final PipelineReader reader;
    private final Cache<String, Pipeline> parsed;
    private final Object longReading = new Object();

    Pipelines(PipelineReader reader, PipelineLimits limits) {
        this.reader = reader;
        this.parsed = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(limits.pipelineCache().asLongValue())
                .weigher((String text, Pipeline pipeline) -> pipeline.weight())
                .build();
    }

    /** Refuses a mistake with a {@link StepFailure}. */
    public Pipeline parse(String text) {
        Pipeline pipeline = parsed.getIfPresent(text);
        if (pipeline == null) {
            pipeline = read(text);
            parsed.put(text, pipeline);
        }
        return pipeline;
    }

    /** Parses a text that is not stored, and so also refuses its {@link Pitfalls}. */
    Pipeline parseNew(String text) {
        Pipeline pipeline = parse(text);
        if (pipeline.pitfall().isPresent()) {
            throw pipeline.pitfall().get();
        }
        return pipeline;
    }

    /** What a property holds. Its default does not count, since its author did not write that. */
    public Pipeline of(Property property) {
        String text = property.value();
        if (!property.type().isPipeline() || text == null) {
            throw ErrorCode.INVALID_PIPELINE.problem(Problem.quote(property.path())
                    + " is not a pipeline. It needs a value and the type '" + ValueType.PIPELINE + "'.");
        }
        return parse(text);
    }

    private Pipeline read(String text) {
        if (text.length() <= SHORT_TEXT) {
            return reader.read(text);
        }
        synchronized (longReading) {
            return reader.read(text);
        }
    }
}
