package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Caller;
import io.propstore.expression.Arguments;
import io.propstore.expression.Binding;
import io.propstore.expression.Budget;
import io.propstore.expression.Scope;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import io.propstore.property.Property;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A data store as a name in expressions. Each expression finds it anew, since a step before may have changed it. */
final class StoreBinding implements Binding {
    private final String id;
    private final String folder;
    private final Finder finder;
    private long evaluation = -1;
    private @Nullable DataStore store;
    private @Nullable JsonNode whole;

    /** The document that was parsed last, which a loop would otherwise parse in every round. */
    private @Nullable Parsed parsed;

    private record Parsed(@Nullable String text, JsonNode value, long bytes) {}

    StoreBinding(String id, String folder, Finder finder) {
        this.id = id;
        this.folder = folder;
        this.finder = finder;
    }

    @Override
    public JsonNode value(Scope scope) {
        DataStore found = store(scope);
        Reading reading = new Reading(found, scope);
        if (found.type() == StoreType.KKV) {
            return reading.read(null, null);
        }
        if (whole == null) {
            whole = reading.document()
                    .map(document -> parse(document, scope.budget()))
                    .orElseGet(Json.MAPPER::createObjectNode);
        }
        return whole;
    }

    @Override
    public JsonNode call(Arguments keys) {
        keys.requireCount(0, 2, id + "(topKey?, secondKey?)");
        DataStore found = store(keys.scope());
        if (found.type() != StoreType.KKV) {
            throw Values.failure(
                    "Only a kkv store is a function, and this is " + found.describe() + ". Leave the parentheses out.");
        }
        return new Reading(found, keys.scope())
                .read(keys.has(0) ? keys.text(0) : null, keys.has(1) ? keys.text(1) : null);
    }

    private DataStore store(Scope scope) {
        if (store == null || evaluation != scope.budget().evaluations()) {
            Caller caller = scope.actorUsing(Reading.COMMAND).caller();
            Location from = new Location(caller.namespace(), folder);
            store = scope.await(finder.find(
                    Finder.Search.from(id, from, caller), scope.actor().store()));
            whole = null;
            evaluation = scope.budget().evaluations();
        }
        return store;
    }

    private JsonNode parse(Property document, Budget budget) {
        if (parsed != null && !Objects.equals(parsed.text(), document.effectiveValue())) {
            budget.retain(-parsed.bytes());
            parsed = null;
        }
        if (parsed == null) {
            JsonNode value = budget.temporarily(() -> budget.data(document));
            long bytes = budget.weigh(value) + document.size();
            budget.retain(bytes);
            parsed = new Parsed(document.effectiveValue(), value, bytes);
        }
        return parsed.value();
    }
}
