package io.propstore.trigger;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.propstore.access.Caller;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Actor;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "pipeline.run.cancel",
        summary = "Cancels a run that has not ended, or all such runs of a pipeline. What they have committed stays.",
        parameters = CancelRuns.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = "- pipeline.run.cancel: {pipeline: example/audit}")
class CancelRuns implements Command<CancelRuns.Parameters> {
    /** A long backlog is cancelled in commits of so many runs, so that writes pass in between. */
    private static final int PAGE_SIZE = 500;

    @RegisterForReflection
    record Parameters(
            @Param("The run's id.") @Nullable Long id,

            @Param("Instead of `id`: the pipeline's path, or a pattern.") @Nullable
            PathPattern pipeline) {
        Parameters {
            if ((id == null) == (pipeline == null)) {
                throw ErrorCode.INVALID_PARAMETER.problem("Give either 'id' or 'pipeline'.");
            }
        }
    }

    @RegisterForReflection
    record Cancelled(long cancelled) {}

    private final GetRun getRun;
    private final RunRepository runs;
    private final QueueRepository queue;

    CancelRuns(GetRun getRun, RunRepository runs, QueueRepository queue) {
        this.getRun = getRun;
        this.runs = runs;
        this.queue = queue;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        PathPattern pipelines = given.pipeline();
        Actor actor =
                pipelines == null ? call.actor() : call.actor().as(call.caller().in(pipelines.namespace()));
        Uni<List<Long>> ids = pipelines == null ? one(requireNonNull(given.id()), actor) : all(pipelines, actor);
        return ids.chain(found -> cancel(found, actor)).map(count -> Result.of(new Cancelled(count)));
    }

    private Uni<List<Long>> one(long id, Actor actor) {
        Caller caller = actor.caller();
        return actor.store()
                .read(caller.namespace(), () -> getRun.find(id, caller))
                .map(row -> {
                    row.requireManageable(caller);
                    if (row.finished != null) {
                        throw ErrorCode.INVALID_PARAMETER.problem("Run " + id + " is " + row.status
                                + ". Only a pending or running run can be cancelled.");
                    }
                    return List.of(id);
                });
    }

    /** Newest first, so that no run starts because the one before it was cancelled. One refusal refuses them all. */
    private Uni<List<Long>> all(PathPattern pipelines, Actor actor) {
        Caller caller = actor.caller();
        List<Long> ids = new ArrayList<>();
        return Unis.repeat(() -> {
                    long highest = ids.isEmpty() ? Long.MAX_VALUE : ids.getLast() - 1;
                    return actor.store()
                            .read(caller.namespace(), () -> runs.unfinished(caller, pipelines, highest, PAGE_SIZE))
                            .map(page -> {
                                page.forEach(row -> {
                                    row.requireManageable(caller);
                                    ids.add(row.id);
                                });
                                return page.size() == PAGE_SIZE;
                            });
                })
                .replaceWith(ids);
    }

    private Uni<Long> cancel(List<Long> ids, Actor actor) {
        String namespace = actor.caller().namespace();
        AtomicLong count = new AtomicLong();
        return Unis.each(
                        Lists.partition(ids, PAGE_SIZE),
                        page -> actor.transact(
                                        namespace,
                                        edits -> edits.transaction()
                                                .read(namespace, () -> queue.cancel(namespace, page)))
                                .invoke(count::addAndGet))
                .map(_ -> count.get());
    }
}
