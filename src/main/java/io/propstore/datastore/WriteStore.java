package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.property.Edits;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Declare(
        name = Writing.COMMAND,
        summary =
                "Writes to the nearest data store with an id: merges pairs into a `kkv` store, or replaces a document. All or nothing.",
        parameters = WriteStore.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        example = """
                - datastore.create: {type: kkv, id: stock, location: example/write}
                - datastore.write: {id: stock, location: example/write, value: {oslo: {tea: 12, coffee: null}}}
                """)
class WriteStore implements Command<WriteStore.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.ID) String id,
            @Param(Docs.FROM) @Nullable String location,
            @Param(Docs.TYPE) @Nullable StoreType type,

            @Param("The document; for a `kkv` store `{topKey: {secondKey: value}}`, where null deletes.")
            JsonNode value,

            @Param("With `false`, a pipeline does not evaluate expressions in `value`.") @Nullable
            Boolean evalValue) {}

    private final Finder finder;
    private final Writing writing;

    WriteStore(Finder finder, Writing writing) {
        this.finder = finder;
        this.writing = writing;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Finder.Search search = Finder.Search.upwards(given.id(), given.type(), given.location(), call);
        Function<Edits, Uni<Result>> write = edits ->
                Changed.by(finder, search, edits, store -> writing.write(store, given.value(), edits, call.actor()));
        return Writing.runsQueries(given.value())
                ? call.actor().transact(search.namespace(), write)
                : call.actor().change(search.namespace(), search.paths(), write);
    }
}
