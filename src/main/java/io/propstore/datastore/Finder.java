package io.propstore.datastore;

import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Store;
import io.propstore.property.Transaction;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the store that an id means. It looks regardless of rights, so that no store is ever passed over. */
@Singleton
class Finder {
    /**
     * An id as a command names it.
     *
     * @param locations where to look, the nearest first
     */
    record Search(String id, @Nullable StoreType type, List<Location> locations) {
        static Search upwards(String id, @Nullable StoreType type, Location from) {
            return new Search(DataStore.id(id), type, from.upwards());
        }

        static Search at(String id, @Nullable StoreType type, Location location) {
            return new Search(DataStore.id(id), type, List.of(location));
        }

        String namespace() {
            return locations.get(0).namespace();
        }

        /** Every property that could answer it. */
        List<PropertyPath> paths() {
            return locations.stream()
                    .flatMap(this::candidates)
                    .flatMap(store -> store.evidence().stream())
                    .toList();
        }

        private Stream<DataStore> candidates(Location location) {
            return Stream.of(StoreType.values()).map(each -> new DataStore(each, location, id));
        }
    }

    private final StoreRepository repository;

    Finder(StoreRepository repository) {
        this.repository = repository;
    }

    Uni<DataStore> find(Search search, Store store) {
        return types(search.namespace(), search.paths(), store).map(types -> nearest(search, types));
    }

    /** The stores of any type with this id at the nearest location that has one. */
    Uni<List<DataStore>> findAll(Search search, Store store) {
        return types(search.namespace(), search.paths(), store).map(types -> namesakes(search, types));
    }

    /** A transaction remembers what it has looked at, and a query would make it store its changes first. */
    private Uni<Map<PropertyPath, ValueType>> types(String namespace, List<PropertyPath> paths, Store store) {
        if (!(store instanceof Transaction transaction)) {
            return store.read(namespace, () -> repository.types(namespace, paths));
        }
        Map<PropertyPath, ValueType> types = new HashMap<>();
        return transaction
                .prefetch(paths)
                .chain(() -> Unis.each(
                        paths,
                        path -> transaction
                                .find(path)
                                .invoke(found -> found.ifPresent(property -> types.put(path, property.type())))))
                .replaceWith(types);
    }

    private static List<DataStore> namesakes(Search search, Map<PropertyPath, ValueType> types) {
        Predicate<PropertyPath> isJson =
                path -> types.getOrDefault(path, ValueType.TEXT).isJson();
        return search.locations().stream()
                .map(location -> search.candidates(location)
                        .filter(store -> store.evidence().stream().anyMatch(isJson))
                        .toList())
                .filter(stores -> !stores.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static DataStore nearest(Search search, Map<PropertyPath, ValueType> types) {
        List<DataStore> namesakes = namesakes(search, types);
        List<DataStore> fitting = namesakes.stream()
                .filter(store -> search.type() == null || store.type() == search.type())
                .toList();
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        String found = namesakes.stream().map(DataStore::describe).collect(Collectors.joining(" and "));
        if (fitting.size() > 1) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "There are " + found + ". Give 'type' to say which one is meant.");
        }
        if (!namesakes.isEmpty()) {
            throw ErrorCode.NOT_FOUND.problem(
                    "The nearest data store " + Problem.quote(search.id()) + " has another type: " + found + ".");
        }
        String hint = types.keySet().stream()
                .findFirst()
                .map(path -> " " + Problem.quote(path) + " would be one if its type were application/json.")
                .orElse("");
        throw ErrorCode.NOT_FOUND.problem("There is no data store " + Problem.quote(search.id()) + " at "
                + search.locations().get(0).describe()
                + (search.locations().size() > 1 ? " or above it." : ".") + hint);
    }
}
