package io.propstore.datastore;

import io.propstore.access.Caller;
import io.propstore.access.Grants;
import io.propstore.access.Users;
import io.propstore.command.Call;
import io.propstore.concurrent.Unis;
import io.propstore.datastore.StoreRepository.Evidence;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Store;
import io.propstore.property.Transaction;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
     * @param direct whether the caller chose the first location, as opposed to a stored pipeline
     */
    record Search(String id, @Nullable StoreType type, List<Location> locations, Caller caller, boolean direct) {
        static Search upwards(String id, @Nullable StoreType type, @Nullable String location, Call call) {
            return new Search(
                    DataStore.id(id),
                    type,
                    Location.of(location, call).upwards(),
                    call.caller(),
                    call.location().isEmpty());
        }

        /** As a pipeline in that folder searches. */
        static Search from(String id, Location folder, Caller caller) {
            return new Search(DataStore.id(id), null, folder.upwards(), caller, false);
        }

        static Search at(String id, @Nullable StoreType type, Location location, Caller caller) {
            return new Search(DataStore.id(id), type, List.of(location), caller, true);
        }

        String namespace() {
            return locations.getFirst().namespace();
        }

        /** Every property that could answer it. */
        List<PropertyPath> paths() {
            return candidates().flatMap(store -> store.evidence().stream()).toList();
        }

        private Stream<DataStore> candidates() {
            return locations.stream()
                    .flatMap(location -> Stream.of(StoreType.values()).map(each -> new DataStore(each, location, id)));
        }
    }

    private final StoreRepository repository;
    private final Users users;

    Finder(StoreRepository repository, Users users) {
        this.repository = repository;
        this.users = users;
    }

    Uni<DataStore> find(Search search, Store store) {
        return evidence(search, store).map(evidence -> {
            List<DataStore> all = existing(search, evidence);
            DataStore chosen = choose(search, nearest(all), evidence);
            if (!(search.direct() && chosen.location().equals(search.locations().getFirst()))) {
                all.stream()
                        .filter(other -> !other.location().equals(chosen.location()) && other.mayServe(search.caller()))
                        .forEach(hidden -> requireMayHide(chosen, hidden, evidence, search.caller()));
            }
            return chosen;
        });
    }

    /** The stores of any type with this id, the nearest first, with those that it hides. */
    Uni<List<DataStore>> findAll(Search search, Store store) {
        return evidence(search, store).map(evidence -> existing(search, evidence));
    }

    /** The stores of any type with this id at the nearest location that has one. */
    Uni<List<DataStore>> findNearest(Search search, Store store) {
        return findAll(search, store).map(Finder::nearest);
    }

    /** A transaction remembers what it has looked at, and a query would make it store its changes first. */
    private Uni<Map<PropertyPath, Evidence>> evidence(Search search, Store store) {
        List<PropertyPath> paths = search.paths();
        if (!(store instanceof Transaction transaction)) {
            return store.read(search.namespace(), () -> repository.evidence(search.namespace(), paths));
        }
        Map<PropertyPath, Evidence> evidence = new HashMap<>();
        return transaction
                .prefetch(paths)
                .chain(() -> Unis.each(
                        paths,
                        path -> transaction
                                .find(path)
                                .invoke(found -> found.ifPresent(property ->
                                        evidence.put(path, new Evidence(property.type(), property.author()))))))
                .replaceWith(evidence);
    }

    /**
     * Whoever put a store in the way must be able to read and write the hidden one anyway, or else bound the caller's
     * rights. Otherwise they would read what the caller writes, or decide what it reads.
     */
    private void requireMayHide(
            DataStore chosen, DataStore hidden, Map<PropertyPath, Evidence> evidence, Caller caller) {
        String signature = caller.signature();
        boolean allowed = evidenceOf(chosen, evidence)
                .anyMatch(each -> authors(chosen, each)
                        .allMatch(author -> author.isNamedIn(signature) || hidden.isOpenTo(author)));
        if (!allowed) {
            throw ErrorCode.FORBIDDEN.problem("The nearest store is " + chosen.describe() + ", but it hides "
                    + hidden.describe() + ", which its author may not read and write. Remove or rename it, or have an"
                    + " administrator approve it by writing " + Problem.quote(chosen.definition()) + ".");
        }
    }

    /** Where no author is recorded, it may have been anyone who may create the store. */
    private Stream<Grants> authors(DataStore store, Evidence evidence) {
        String namespace = store.location().namespace();
        return evidence.author() == null
                ? users.knownGrantsIn(namespace).stream().filter(store::mayBeCreatedBy)
                : users.knownAuthor(evidence.author(), namespace).bounds().stream();
    }

    private static Stream<Evidence> evidenceOf(DataStore store, Map<PropertyPath, Evidence> evidence) {
        return store.evidence().stream()
                .flatMap(path -> Stream.ofNullable(evidence.get(path)))
                .filter(each -> each.type().isJson());
    }

    private static List<DataStore> existing(Search search, Map<PropertyPath, Evidence> evidence) {
        return search.candidates()
                .filter(store -> evidenceOf(store, evidence).findAny().isPresent())
                .toList();
    }

    private static List<DataStore> nearest(List<DataStore> all) {
        return all.stream()
                .takeWhile(store -> store.location().equals(all.getFirst().location()))
                .toList();
    }

    /** Its errors name no store and no path on which the caller has no right. */
    private static DataStore choose(Search search, List<DataStore> nearest, Map<PropertyPath, Evidence> evidence) {
        if (nearest.isEmpty()) {
            throw notFound(search, evidence);
        }
        List<DataStore> fitting = nearest.stream()
                .filter(store -> search.type() == null || store.type() == search.type())
                .toList();
        List<DataStore> named = fitting.isEmpty() ? nearest : fitting;
        if (!named.stream().allMatch(store -> store.isKnownTo(search.caller()))) {
            throw ErrorCode.FORBIDDEN.problem(
                    "This needs the right 'read', 'write' or 'manage' on the nearest data store "
                            + Problem.quote(search.id()) + ", which "
                            + Problem.quote(search.caller().signature()) + " lacks.");
        }
        if (fitting.size() == 1) {
            return fitting.getFirst();
        }
        String found = named.stream().map(DataStore::describe).collect(Collectors.joining(" and "));
        throw fitting.isEmpty()
                ? ErrorCode.NOT_FOUND.problem(
                        "The nearest data store " + Problem.quote(search.id()) + " has another type: " + found + ".")
                : ErrorCode.INVALID_PARAMETER.problem(
                        "There are " + found + ". Give 'type' to say which one is meant.");
    }

    private static Problem notFound(Search search, Map<PropertyPath, Evidence> evidence) {
        String hint = evidence.keySet().stream()
                .filter(search.caller()::maySee)
                .findFirst()
                .map(path -> " " + Problem.quote(path) + " would be one if its type were application/json.")
                .orElse("");
        return ErrorCode.NOT_FOUND.problem("There is no data store " + Problem.quote(search.id()) + " at "
                + search.locations().getFirst().describe()
                + (search.locations().size() > 1 ? " or above it." : ".") + hint);
    }
}
