package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.propstore.concurrent.Unis;
import io.propstore.expression.Values;
import io.propstore.property.Actor;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import org.jboss.logging.Logger;

/** Takes the run of one request from segment to segment, up to its end. */
final class RequestRun {
    private static final Logger LOG = Logger.getLogger("io.propstore.pipeline.log");

    private final Segments segments;

    private final Ledger ledger;
    private final Duration patience;
    private long start = System.nanoTime();
    private Progress progress;
    private Actor actor;
    private boolean first = true;
    private boolean inFinally;

    RequestRun(Segments segments, Actor actor, Ledger ledger, Duration patience, Execution execution) {
        this.segments = segments;
        this.ledger = ledger;
        this.patience = patience;
        this.progress = Progress.before(execution, Journal.EMPTY);
        this.actor = actor;
    }

    /** Answers the result as JSON text. */
    Uni<String> run() {
        return Unis.repeat(this::advance).onTermination().invoke(this::log).map(ended -> progress.answer());
    }

    private Uni<Boolean> advance() {
        return confirmRights()
                .chain(() -> resume(requireNonNull(progress.next())))
                .chain(execution -> segments.advance(execution, actor, ledger))
                .map(made -> {
                    progress = made;
                    first = false;
                    return made.next() != null;
                });
    }

    /** Once it is overdue it fails. Its {@code finally} steps get as long again. */
    private Uni<Execution> resume(Execution execution) {
        if (first) {
            return execution.resume(actor);
        }
        if (!inFinally && execution.isInFinally()) {
            inFinally = true;
            start = System.nanoTime();
        }
        if (System.nanoTime() - start > patience.toNanos()) {
            return Unis.of(execution.failing(Values.failure("The run is past its time limit of " + patience.toSeconds()
                    + " s (propstore.limit.run-request-time).")));
        }
        return execution.resume(actor).call(this::confirmRights);
    }

    private Uni<Actor> confirmRights() {
        return actor.present().invoke(present -> actor = present);
    }

    private void log() {
        for (Journal.Line line : progress.journal().log()) {
            String message = CharMatcher.javaIsoControl().replaceFrom(line.message(), ' ');
            LOG.logf(
                    Logger.Level.valueOf(line.level().name()),
                    "%s in %s: %s",
                    actor.caller().name(),
                    actor.caller().namespace(),
                    message);
        }
    }
}
