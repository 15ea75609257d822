package io.propstore.trigger;

import io.propstore.event.Trace;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "run_queue")
class QueueRow {
    static final String COLUMNS =
            "id, listener, listener_uuid, event_revision, event_id, event_uuid, event_key, event_path, trace_id,"
                    + " chain, denied, held, queued, forced, running, committed, turn, attempts, faults, worked, started, retried";

    @Id
    long id;

    long listener;

    @Column(name = "listener_uuid")
    UUID listenerUuid;

    @Column(name = "event_revision")
    @Nullable
    Long eventRevision;

    @Column(name = "event_id")
    @Nullable
    UUID eventId;

    @Column(name = "event_uuid")
    @Nullable
    UUID eventUuid;

    @Column(name = "event_key")
    @Nullable
    String eventKey;

    @Column(name = "event_path")
    @Nullable
    String eventPath;

    @Column(name = "trace_id")
    String traceId;

    @Nullable
    String chain;

    boolean denied;
    boolean held;
    boolean queued;
    boolean forced;
    boolean running;
    boolean committed;
    long turn;
    long attempts;
    long faults;
    long worked;

    @Nullable
    Long started;

    @Nullable
    Long retried;

    Run toRun() {
        Run.Cause cause =
                eventId == null ? null : new Run.Cause(eventRevision, eventId, eventUuid, eventKey, eventPath, denied);
        Run.Progress progress = new Run.Progress(attempts, faults, started, retried, running, committed, worked);
        return new Run(
                id,
                listener,
                listenerUuid,
                cause,
                Trace.ofColumns(traceId, chain),
                held,
                queued,
                forced,
                turn,
                progress);
    }
}
