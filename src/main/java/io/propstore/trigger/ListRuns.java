package io.propstore.trigger;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "pipeline.run.list",
        summary = "Answers the runs of listeners and jobs, newest first.",
        parameters = ListRuns.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = "- pipeline.run.list: {pipeline: example/audit, status: failed, limit: 20}")
class ListRuns implements Command<ListRuns.Parameters> {
    private static final int PAGE_SIZE = 100;

    @RegisterForReflection
    record Parameters(
            @Param("The pipeline's path, now or at the time of the run, or a pattern; without it, all.") @Nullable
            PathPattern pipeline,

            @Param("Only those that stand so.") RunRepository.@Nullable Status status,

            @Param(value = "At most so many; without it, all.", min = 1) @Nullable
            Long limit,

            @Param("The last id of the page before.") @Nullable
            Long before) {}

    private final RunRepository runs;

    ListRuns(RunRepository runs) {
        this.runs = runs;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        PathPattern pipelines = requireNonNullElse(given.pipeline(), PathPattern.everything(call.namespace()));
        Caller caller = call.caller().in(pipelines.namespace());
        RunRepository.Filter filter = new RunRepository.Filter(caller, pipelines, given.status(), false);
        Pages<RunRow> pages = Pages.keyed(
                requireNonNullElse(given.before(), Long.MAX_VALUE),
                requireNonNullElse(given.limit(), Long.MAX_VALUE),
                PAGE_SIZE,
                (before, size) ->
                        call.store().read(caller.namespace(), () -> runs.between(filter, 0, before - 1, size)),
                row -> row.id);
        return Unis.of(new Result.Items(pages.map(row -> RunView.of(row, caller, false)), OptionalLong.empty()));
    }
}
