package io.propstore.pipeline;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** What a pipeline and its runs may take. */
@ConfigMapping(prefix = "propstore.limit")
public interface PipelineLimits {
    /** A pipeline's text, also with its aliases written out. */
    @WithDefault("2M")
    MemorySize pipelineText();

    /** Scalars, lists and maps in a pipeline's text. */
    @WithDefault("250000")
    int pipelineValues();

    /** The memory for pipelines that are kept parsed. */
    @WithDefault("16M")
    MemorySize pipelineCache();

    /** One transaction that writes. */
    @WithDefault("5s")
    Duration runWritingTime();

    /** One transaction that does not write. */
    @WithDefault("10s")
    Duration runReadingTime();

    /** All of a run that a request waits for, with its outside calls and waits. */
    @WithDefault("5m")
    Duration runRequestTime();

    /** One wait of a retry, and one outside call. */
    @WithDefault("5m")
    Duration runWait();

    @WithDefault("1000000")
    int runSteps();

    /** Calls of {@code pipeline.run} inside each other. */
    @WithDefault("16")
    int runNesting();

    /** Characters in one run's log. */
    @WithDefault("64K")
    MemorySize runLog();

    /** Threads for each namespace's requests; half as many, in all, for transactions that were preempted. */
    @WithDefault("8")
    int runThreads();

    /** Runs of requests that are under way on one replica. */
    @WithDefault("1000")
    int runRequests();

    /** How long the answer to a request with an {@code Idempotency-Key} is kept. */
    @WithDefault("24h")
    Duration idempotencyTime();
}
