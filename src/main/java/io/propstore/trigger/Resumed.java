package io.propstore.trigger;

import io.opentelemetry.api.trace.Span;
import io.propstore.pipeline.Execution;
import java.util.Optional;

/**
 * A run whose work outside the transaction has ended.
 *
 * @param span of a preempted attempt, which goes on, since the events that are to be replayed name it as their cause
 */
record Resumed(Execution execution, Optional<Span> span) {}
