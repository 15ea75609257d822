package io.propstore.datastore;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.expression.Budget;
import io.propstore.expression.Expressions;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.propstore.property.Store;
import io.propstore.property.StoreLimits;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Declare(
        name = Reading.COMMAND,
        summary =
                "Answers the content of the nearest data store with an id: all of it, or of a `kkv` store one key's entries or one value.",
        parameters = ReadStore.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = """
                - datastore.create: {type: kkv, id: stock, location: example/read}
                - datastore.read: {id: stock, location: example/read/shop, topKey: oslo, secondKey: tea}
                """)
class ReadStore implements Command<ReadStore.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.ID) String id,
            @Param(Docs.FROM) @Nullable String location,
            @Param(Docs.TYPE) @Nullable StoreType type,

            @Param("The first key in a `kkv` store.") @Nullable
            String topKey,

            @Param("The second key in a `kkv` store.") @Nullable
            String secondKey) {
        Parameters {
            if (topKey == null && secondKey != null) {
                throw ErrorCode.INVALID_PARAMETER.problem("'secondKey' needs 'topKey'.");
            }
        }
    }

    private final Finder finder;
    private final Expressions expressions;
    private final Duration time;

    ReadStore(Finder finder, Expressions expressions, StoreLimits limits) {
        this.finder = finder;
        this.expressions = expressions;
        this.time = limits.bulkTime();
    }

    /** Many pairs are read at one moment, so that no write shows in part. */
    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Finder.Search search = Finder.Search.upwards(given.id(), given.type(), given.location(), call);
        Function<Store, Uni<Result>> read = store -> finder.find(search, store)
                .chain(found -> Unis.onWorker(() ->
                        read(found, given, new Actor(call.caller(), call.actor().trace(), store))));
        return given.secondKey() == null && call.store() instanceof SharedStore shared
                ? shared.snapshot(search.namespace(), read)
                : read.apply(call.store());
    }

    private Result read(DataStore store, Parameters given, Actor actor) {
        try (Budget budget = expressions.budget(time)) {
            return Result.of(
                    new Reading(store, expressions.scope(actor, budget)).read(given.topKey(), given.secondKey()));
        } catch (Problem e) {
            throw e.code() == ErrorCode.PIPELINE_FAILED
                    ? ErrorCode.TOO_LARGE.problem(
                            "This is too much to read at once. Read by key, or with property.list. " + e.detail())
                    : e;
        }
    }
}
