package io.propstore.datastore;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Grants;
import io.propstore.command.store.MoveRule;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Outline;
import io.propstore.pipeline.Pipelines;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A pipeline finds its data stores from its folder, and keeps its author's rights when it is moved. So another user may
 * change which stores it finds only if they may read and write the ones that it finds now.
 */
@Singleton
class PipelineMoveRule implements MoveRule {
    private final Pipelines pipelines;
    private final Finder finder;

    PipelineMoveRule(Pipelines pipelines, Finder finder) {
        this.pipelines = pipelines;
        this.finder = finder;
    }

    @Override
    public Uni<Void> check(Property source, PropertyPath target, Edits edits) {
        if (!source.type().isPipeline()
                || source.value() == null
                || source.path().folder().equals(target.folder())) {
            return Unis.done();
        }
        List<Grants> strangers = edits.caller().bounds().stream()
                .filter(mover -> !mover.isNamedIn(requireNonNull(source.author())))
                .toList();
        if (strangers.isEmpty()) {
            return Unis.done();
        }
        return Unis.onWorker(() -> storeIds(Outline.of(pipelines.of(source)))
                        .orElseThrow(() -> refusal(
                                source,
                                "may change which data stores it finds, since it calls"
                                        + " another pipeline or computes a store's id")))
                .chain(ids -> Unis.each(ids, id -> checkStore(id, source, target, strangers, edits)));
    }

    private Uni<?> checkStore(String id, Property source, PropertyPath target, List<Grants> movers, Edits edits) {
        return storesFrom(source.path(), id, edits)
                .call(before -> storesFrom(target, id, edits).invoke(after -> {
                    if (!before.equals(after)
                            && !before.stream()
                                    .allMatch(store -> movers.stream().allMatch(store::isOpenTo))) {
                        throw refusal(
                                source,
                                "would change which data store " + Problem.quote(id)
                                        + " it finds, and you may not read and write the present one");
                    }
                }));
    }

    private Uni<List<DataStore>> storesFrom(PropertyPath pipeline, String id, Edits edits) {
        Location folder = new Location(pipeline.namespace(), pipeline.folder());
        return finder.findAll(Finder.Search.from(id, folder, edits.caller()), edits.transaction());
    }

    /** The ids of all stores that it can use; empty if only a run would tell. A called pipeline searches from its caller. */
    private static Optional<Set<String>> storeIds(Outline outline) {
        if (outline.calls() || outline.sections().stream().anyMatch(CachesSection::runsPipeline)) {
            return Optional.empty();
        }
        Set<String> ids = new HashSet<>();
        outline.sections().stream()
                .filter(StoresSection.Ids.class::isInstance)
                .forEach(part -> ids.addAll(part.names()));
        for (Outline.Invocation step : outline.steps()) {
            if (step.command().startsWith("datastore.") && !step.command().equals(ListStores.COMMAND)) {
                JsonNode id = step.literals().get("id");
                if (id == null) {
                    return Optional.empty();
                }
                ids.add(id.asText());
            }
        }
        return Optional.of(ids);
    }

    private static Problem refusal(Property pipeline, String effect) {
        return ErrorCode.FORBIDDEN.problem(
                "Moving the pipeline " + Problem.quote(pipeline.path()) + " to another folder " + effect
                        + ". Its author or an administrator can move it. You can copy it, and the copy has no more rights than you.");
    }
}
