package io.propstore.trigger;

import static java.util.Objects.requireNonNull;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.access.Users;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Result;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.Transaction;
import io.smallrye.mutiny.Uni;
import java.util.UUID;

@Declare(
        name = "pipeline.run.retry",
        summary =
                "Queues a failed run again, out of order: from its last commit, or, if it made none, on its listener's present text.",
        parameters = GetRun.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = """
                - pipeline.run.list: {pipeline: example/audit, status: failed}
                - foreach: {in: "${body}", as: run}
                - pipeline.run.retry: {id: "${vars.run.id}"}
                - foreach.end:
                """)
class RetryRun implements Command<GetRun.Parameters> {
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
    public Uni<Result> run(GetRun.Parameters given, Call call) {
        String namespace = call.namespace();
        Caller caller = call.caller();
        return call.actor().transact(namespace, edits -> {
            Transaction transaction = edits.transaction();
            return transaction
                    .read(namespace, () -> getRun.find(given.id(), caller))
                    .invoke(row -> caller.require(Right.MANAGE, new PropertyPath(namespace, row.pipeline)))
                    .chain(row -> transaction
                            .read(namespace, () -> listenerFor(row, namespace))
                            .call(listener -> requireMayTakeOver(listener, row, caller)))
                    .chain(listener -> transaction.read(
                            namespace,
                            () -> runs.requeue(namespace, given.id(), listener.revision())
                                    .chain(() -> getRun.find(given.id(), caller))))
                    .map(row -> Result.of(RunView.of(row, caller, false)));
        });
    }

    private Uni<Listener> listenerFor(RunRow row, String namespace) {
        return runs.parked(namespace, row.id)
                .map(parked -> parked.orElseThrow(() -> ErrorCode.INVALID_PARAMETER.problem(
                        "Run " + row.id + " is " + row.status + ". Only a failed run can be retried.")))
                .chain(parked -> parked.hasCommitted()
                        ? listeners.version(namespace, parked.listener()).map(ListenerRepository.Saved::listener)
                        : present(namespace, parked.listenerUuid(), row));
    }

    private Uni<Listener> present(String namespace, UUID uuid, RunRow row) {
        return properties.withUuid(namespace, uuid, false).chain(found -> {
            Property pipeline = found.filter(
                            each -> !each.isTrashed() && each.type().isPipeline() && each.value() != null)
                    .orElseThrow(() -> ErrorCode.NOT_FOUND.problem(
                            "The pipeline of run " + row.id + " is gone. Restore it first."));
            Listener listener = new Listener(
                    pipeline.revision(), uuid, pipeline.path(), requireNonNull(pipeline.author()), null, null, null);
            return listeners.provide(listener, requireNonNull(pipeline.value())).replaceWith(listener);
        });
    }

    /** The run carries its event, which must not reach an author who may not read it. */
    private Uni<?> requireMayTakeOver(Listener listener, RunRow row, Caller caller) {
        caller.require(Right.MANAGE, listener.path());
        return users.author(listener.author(), caller.namespace()).invoke(author -> {
            if (!Report.of(row.journal).isOpenTo(author, row.author)) {
                throw ErrorCode.FORBIDDEN.problem(
                        "The pipeline's present author may not read all that run " + row.id + " has seen.");
            }
        });
    }
}
