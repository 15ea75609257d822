package io.propstore.trigger;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A run as its history shows it, from the queue or from those that have ended. */
@Entity
@Immutable
@Table(name = "run")
class RunRow {
    @Id
    long id;

    /** Its pipeline's path at the time. */
    String pipeline;

    /** Its pipeline's path now, unless that is deleted. */
    @Nullable
    String present;

    String author;

    @Column(name = "event_id")
    @Nullable
    UUID eventId;

    @Column(name = "event_key")
    @Nullable
    String eventKey;

    @Column(name = "event_path")
    @Nullable
    String eventPath;

    String status;
    long attempts;

    /** Nanoseconds. */
    @Nullable
    Long worked;

    @Nullable
    Long started;

    @Nullable
    Long finished;

    @Nullable
    String error;

    @Nullable
    String journal;

    /** Where its pipeline is, or was if the caller may not read the present place. */
    PropertyPath pipelineFor(Caller caller) {
        return Optional.ofNullable(present)
                .map(path -> new PropertyPath(caller.namespace(), path))
                .filter(path -> caller.may(Right.READ, path))
                .orElseGet(() -> new PropertyPath(caller.namespace(), pipeline));
    }

    /** A run belongs to whoever may manage its pipeline where that is now. The refusal names no path that is hidden. */
    void requireManageable(Caller caller) {
        caller.require(Right.MANAGE, pipelineFor(caller));
        if (present != null && !caller.may(Right.MANAGE, new PropertyPath(caller.namespace(), present))) {
            throw ErrorCode.FORBIDDEN.problem(
                    "The pipeline of run " + id + " has been moved to a path that you may not manage.");
        }
    }
}
