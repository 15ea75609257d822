package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.path.Selection;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.Scan;
import io.propstore.property.ValueType;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "datastore.create",
        summary = "Creates a data store, which pipelines at its location and below can then find by its id.",
        parameters = CreateStore.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = "- datastore.create: {type: kkv, id: stock, location: example/create, schema: {type: integer}}")
class CreateStore implements Command<CreateStore.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param("What it holds: a value per pair of keys, one document, or the property `<id>.json`.")
            StoreType type,

            @Param(Docs.ID) String id,
            @Param(Docs.AT) @Nullable String location,
            @Param("A name for people.") @Nullable String name,
            @Param("What it is for.") @Nullable String description,

            @Param("A JSON Schema for its document, or for each value of a `kkv` store.") @Nullable
            JsonNode schema) {}

    private final PropertyRepository properties;
    private final StoreRule rule;

    CreateStore(PropertyRepository properties, StoreRule rule) {
        this.properties = properties;
        this.rule = rule;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        DataStore store = new DataStore(given.type(), Location.of(given.location(), call), DataStore.id(given.id()));
        String definition = Definition.text(given.name(), given.description(), given.schema());
        call.caller().require(Right.MANAGE, store.definition());
        return call.actor()
                .transact(
                        store.location().namespace(),
                        edits -> define(store, definition, edits)
                                .call(saved -> store.type() == StoreType.JSONFILE
                                        ? adoptFile(store, saved, edits)
                                        : refuseRemains(store, edits)))
                .map(saved -> Result.of(Description.of(store, Definition.of(saved))));
    }

    private static Uni<Property> define(DataStore store, String definition, Edits edits) {
        return edits.draft(store.definition(), null).chain(draft -> {
            if (draft.origin().isPresent()) {
                throw ErrorCode.ALREADY_EXISTS.problem("There already is " + store.describe() + ".");
            }
            return edits.save(
                    draft.attributes(attributes -> attributes.withType(ValueType.JSON))
                            .value(definition),
                    null);
        });
    }

    /** A schema governs the file and its errors tell of the file's content, so this takes rights on the file too. */
    private Uni<?> adoptFile(DataStore store, Property definition, Edits edits) {
        edits.caller().require(Right.MANAGE, store.document());
        return edits.transaction().find(store.document()).call(file -> {
            if (file.isEmpty()) {
                return Unis.done();
            }
            edits.caller().using("property.get").require(Right.READ, store.document());
            return rule.checkContent(file.get(), store, definition, edits.caller());
        });
    }

    /** Content whose definition was deleted by itself would come back unchecked. */
    private Uni<?> refuseRemains(DataStore store, Edits edits) {
        PathPattern content = PathPattern.below(store.definition());
        return edits.transaction()
                .read(content.namespace(), () -> properties.count(Scan.of(Selection.of(content)), 1))
                .invoke(count -> {
                    if (count > 0) {
                        throw ErrorCode.ALREADY_EXISTS.problem("The content of an earlier store is still there. Delete "
                                + Problem.quote(content) + " first.");
                    }
                });
    }
}
