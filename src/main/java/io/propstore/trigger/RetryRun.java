package io.propstore.trigger;

import static java.util.Objects.requireNonNull;

import io.propstore.access.Caller;
import io.propstore.access.Users;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.Transaction;
import io.propstore.trigger.RunRepository.Parked;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "pipeline.run.retry",
        summary =
                "Queues a failed run again, out of order: on its pipeline's present text or, if it has committed something, from there on.",
        parameters = RetryRun.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = """
                - pipeline.run.list: {pipeline: example/audit, status: failed}
                - foreach: {in: "${body}", as: run}
                - pipeline.run.retry: {id: "${vars.run.id}"}
                - foreach.end:
                """)
class RetryRun implements Command<RetryRun.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param("The run's id.") Long id,

            @Param("Starts from the first step of the present text, and so repeats what the run has committed.")
            @Nullable
            Boolean restart) {}

    /** @param resume whether the run keeps its checkpoint */
    private record Version(Listener listener, boolean resume) {}

    private final GetRun getRun;
    private final RunRepository runs;
    private final ListenerRepository listeners;
    private final PropertyRepository properties;
    private final Users users;

    RetryRun(
            GetRun getRun,
            RunRepository runs,
            ListenerRepository listeners,
            PropertyRepository properties,
            Users users) {
        this.getRun = getRun;
        this.runs = runs;
        this.listeners = listeners;
        this.properties = properties;
        this.users = users;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        String namespace = call.namespace();
        Caller caller = call.caller();
        return call.actor().transact(namespace, edits -> {
            Transaction transaction = edits.transaction();
            return transaction
                    .read(namespace, () -> getRun.find(given.id(), caller))
                    .invoke(row -> row.requireManageable(caller))
                    .chain(row -> transaction
                            .read(namespace, () -> runs.parked(namespace, row.id))
                            .map(parked -> parked.orElseThrow(() -> ErrorCode.INVALID_PARAMETER.problem(
                                    "Run " + row.id + " is " + row.status + ". Only a failed run can be retried.")))
                            .chain(parked -> requeue(transaction, row, parked, Boolean.TRUE.equals(given.restart()))))
                    .chain(() -> transaction.read(namespace, () -> getRun.find(given.id(), caller)))
                    .map(row -> Result.of(RunView.of(row, caller, false)));
        });
    }

    /** A retry is asked for by name, so it also runs if the pipeline is disabled or deleted at that moment. */
    private Uni<?> requeue(Transaction transaction, RunRow row, Parked parked, boolean restart) {
        String namespace = transaction.namespace();
        return transaction
                .read(namespace, () -> properties.withUuid(namespace, parked.listenerUuid(), false))
                .map(found ->
                        found.filter(each -> !each.isTrashed() && each.type().isPipeline() && each.value() != null))
                .chain(present -> transaction
                        .read(namespace, () -> choose(namespace, row, parked, present, restart))
                        .call(version -> requireMayTakeOver(version.listener(), row, parked))
                        .chain(version -> transaction.read(
                                namespace,
                                () -> runs.requeue(
                                        namespace,
                                        row.id,
                                        version.listener().revision(),
                                        version.resume(),
                                        present.filter(each -> each.attributes().enabled())
                                                .isEmpty()))));
    }

    private Uni<Version> choose(
            String namespace, RunRow row, Parked parked, Optional<Property> present, boolean restart) {
        boolean resume = !restart
                && parked.hasCheckpoint()
                && (parked.hasCommitted() || present.isEmpty() || !parked.canRestart());
        if (resume) {
            return listeners.version(namespace, parked.listener()).map(saved -> new Version(saved.listener(), true));
        }
        if (!parked.canRestart()) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "The event of run " + row.id + " was not kept. Retry it without 'restart'.");
        }
        Property pipeline = present.orElseThrow(
                () -> ErrorCode.NOT_FOUND.problem("The pipeline of run " + row.id + " is gone. Restore it first."));
        Listener listener = new Listener(
                pipeline.revision(),
                pipeline.uuid(),
                pipeline.path(),
                requireNonNull(pipeline.author()),
                null,
                null,
                null,
                null);
        return listeners.provide(listener, requireNonNull(pipeline.value())).replaceWith(new Version(listener, false));
    }

    /** The run carries its event, which must not reach an author who may not read it. */
    private Uni<?> requireMayTakeOver(Listener listener, RunRow row, Parked parked) {
        return users.author(listener.author(), listener.path().namespace()).invoke(author -> {
            boolean allowed = (parked.denied() && row.eventPath == null)
                    ? Report.readsEverything(author)
                    : Report.of(row.journal).mayGoOnAs(author, row.author);
            if (!allowed) {
                throw ErrorCode.FORBIDDEN.problem(
                        "The pipeline's present author may not read all that run " + row.id + " has seen.");
            }
        });
    }
}
