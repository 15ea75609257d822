package io.propstore.trigger;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.propstore.access.Caller;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Journal;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A run as a caller sees it. The lists are left out of a list of runs.
 *
 * @param eventKey of an event without a path, only for those who may read every event
 * @param workingTime milliseconds in its steps and calls, over all attempts and without waits
 */
@RegisterForReflection
record RunView(
        long id,
        PropertyPath pipeline,
        @Nullable UUID eventId,
        @Nullable String eventKey,
        @Nullable PropertyPath eventPath,
        String status,
        long attempts,
        @Nullable String error,
        @Nullable Long started,
        @Nullable Long finished,
        @Nullable Double workingTime,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Journal.Line> log,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Journal.Timing> steps) {
    private static final String WITHHELD = "Withheld, since the run has seen properties that you may not read.";

    static RunView of(RunRow row, Caller caller, boolean detailed) {
        Report report = Report.of(row.journal);
        boolean open = report.isOpenTo(caller, row.author);
        Journal journal = open ? report.journal() : Journal.EMPTY;
        return new RunView(
                row.id,
                row.pipelineFor(caller),
                row.eventId,
                row.eventPath != null || Report.readsEverything(caller) ? row.eventKey : null,
                row.eventPath == null ? null : new PropertyPath(caller.namespace(), row.eventPath),
                row.status,
                row.attempts,
                open || row.error == null ? row.error : WITHHELD,
                row.started,
                row.finished,
                row.worked == null ? null : TimeUnit.NANOSECONDS.toMicros(row.worked) / 1e3,
                detailed ? journal.log() : null,
                detailed ? journal.steps() : null);
    }
}
