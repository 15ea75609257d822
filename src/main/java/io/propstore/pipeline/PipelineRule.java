package io.propstore.pipeline;

import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.pipeline.flow.Listen;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import io.propstore.property.Transaction;
import io.propstore.property.WriteRule;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Set;

/** Only a valid pipeline can be stored as one. */
@Singleton
class PipelineRule implements WriteRule {
    private static final Set<String> TAKE_STORED_TEXT = Set.of("property.copy", "property.import", "property.rollback");

    private final Pipelines pipelines;

    PipelineRule(Pipelines pipelines) {
        this.pipelines = pipelines;
    }

    @Override
    public boolean concerns(Property target) {
        return target.type().isPipeline() && target.value() != null;
    }

    @Override
    public Uni<Void> check(Property target, Transaction transaction, Caller caller) {
        return Unis.onWorker(() -> pipelines.of(target))
                .onFailure(failure -> failure instanceof StepFailure step && step.code() != ErrorCode.INVALID_VALUE)
                .transform(failure -> ErrorCode.INVALID_PIPELINE.problem(((Problem) failure).detail()))
                .invoke(pipeline -> pipeline.listen()
                        .flatMap(Listen::path)
                        .ifPresent(
                                path -> requireOwnNamespace(path, target.path().namespace())))
                .chain(pipeline -> pipeline.pitfall()
                        .filter(_ -> !TAKE_STORED_TEXT.contains(caller.command()))
                        .map(pitfall -> refuseIfNew(pitfall, target, transaction))
                        .orElseGet(Unis::done));
    }

    /** A text is not new if it is at its path already, or if it is moved or restored. */
    private static Uni<Void> refuseIfNew(StepFailure pitfall, Property target, Transaction transaction) {
        return transaction
                .find(target.path())
                .invoke(origin -> {
                    boolean stored = origin.map(
                                    old -> old.type().isPipeline() && Objects.equals(old.value(), target.value()))
                            .orElse(target.created() < transaction.now());
                    if (!stored) {
                        throw pitfall;
                    }
                })
                .replaceWithVoid();
    }

    private static void requireOwnNamespace(String pattern, String namespace) {
        if (!PathPattern.parse(pattern, namespace).namespace().equals(namespace)) {
            throw ErrorCode.INVALID_PIPELINE.problem("A listener hears only its own namespace, "
                    + Problem.quote(namespace) + ". Make the 'path' of event.listen local.");
        }
    }
}
