package io.propstore.command.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Actor;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.schema.delete",
        aliases = "property.delete",
        summary = "Deletes one property or all that match a pattern, for good or into the trash bin. All or nothing.",
        parameters = Delete.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = "- property.delete: {pattern: example/old/**, trashBin: true}")
class Delete implements Command<Delete.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATTERN) @Nullable PathPattern pattern,

            @Param("One property's path, instead of a pattern.") @Nullable
            PropertyPath path,

            @Param("Whether they go to the trash bin.") @Nullable
            Boolean trashBin,

            @Param(value = "How long the trash bin keeps them; 30 days by default.", unit = ChronoUnit.MILLIS, min = 1)
            @Nullable
            Duration trashBinTimeToLive,

            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {
        Parameters {
            if ((pattern == null) == (path == null)) {
                throw ErrorCode.INVALID_PARAMETER.problem("Give either 'pattern' or 'path'.");
            }
            if (trashBinTimeToLive != null && !Boolean.TRUE.equals(trashBin)) {
                throw ErrorCode.INVALID_PARAMETER.problem("'trashBinTimeToLive' needs 'trashBin' to be true.");
            }
        }
    }

    private final Scans scans;

    Delete(Scans scans) {
        this.scans = scans;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        PathPattern pattern =
                given.path() == null ? requireNonNull(given.pattern()) : PathPattern.exactly(given.path());
        Deletion.refuseCatchAll(pattern);
        Deletion.refuseRevisionOfMany(pattern, given.ifRevision());
        return pattern.asPath()
                .map(path -> one(path, given, call.actor()))
                .orElseGet(() -> many(pattern, given, call.actor()))
                .map(count -> Result.of(new Deleted(count)));
    }

    private static Uni<Long> one(PropertyPath path, Parameters given, Actor actor) {
        actor.caller().require(Right.MANAGE, path);
        return actor.change(
                path,
                edits -> edits.open(path, given.ifRevision())
                        .chain(found -> found.isEmpty()
                                ? Unis.of(0L)
                                : remove(edits, found.get(), given).replaceWith(1L)));
    }

    private Uni<Long> many(PathPattern pattern, Parameters given, Actor actor) {
        Scan scan = Scan.of(actor.caller().readable(pattern));
        return actor.transact(
                scan.namespace(),
                edits -> scans.changeEach(
                        edits.transaction(),
                        scan,
                        UnaryOperator.identity(),
                        property -> remove(edits, property, given)));
    }

    private static Uni<Void> remove(Edits edits, Property property, Parameters given) {
        if (Boolean.TRUE.equals(given.trashBin())) {
            edits.trash(
                    property,
                    requireNonNullElse(given.trashBinTimeToLive(), Deletion.TRASH_TIME)
                            .toMillis());
        } else {
            edits.delete(property);
        }
        return Unis.done();
    }
}
