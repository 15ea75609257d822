package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.access.Right;
import io.propstore.expression.Budget;
import io.propstore.expression.MapBuilder;
import io.propstore.expression.Scope;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a store's content within a budget, with the rights of {@code datastore.read}. It blocks. */
final class Reading {
    static final String COMMAND = "datastore.read";

    private final DataStore store;
    private final Scope scope;
    private final Actor actor;

    Reading(DataStore store, Scope scope) {
        this.store = store;
        this.scope = scope;
        this.actor = scope.actorUsing(COMMAND);
    }

    JsonNode read(@Nullable String topKey, @Nullable String secondKey) {
        if (store.type() != StoreType.KKV) {
            if (topKey != null) {
                throw ErrorCode.INVALID_PARAMETER.problem(
                        "Only a kkv store has keys, and this is " + store.describe() + ".");
            }
            return document().map(scope.budget()::data).orElseGet(Json.MAPPER::createObjectNode);
        }
        if (topKey != null && secondKey != null) {
            return scope.await(actor.find(store.pair(topKey, secondKey)))
                    .map(scope.budget()::data)
                    .orElse(NullNode.getInstance());
        }
        JsonNode pairs = pairs(topKey);
        return topKey != null && pairs.has(topKey) ? pairs.get(topKey) : pairs;
    }

    /** The property with the content of a {@code json} or {@code jsonfile} store, if it has any. */
    Optional<Property> document() {
        return scope.await(actor.find(store.document())).filter(property -> property.effectiveValue() != null);
    }

    /** Those that the caller may read, nested by their keys. */
    private JsonNode pairs(@Nullable String topKey) {
        actor.caller().require(Right.READ, store.definition());
        Budget budget = scope.budget();
        Map<String, MapBuilder> groups = new LinkedHashMap<>();
        scope.scan(Scan.of(actor.caller().readable(store.pairs(topKey))), pair -> {
            store.keys(pair.path())
                    .ifPresent(keys -> groups.computeIfAbsent(keys.get(0), key -> new MapBuilder(budget))
                            .put(keys.get(1), budget.data(pair)));
            return true;
        });
        MapBuilder all = new MapBuilder(budget);
        groups.forEach((key, group) -> all.put(key, group.build()));
        return all.build();
    }
}
