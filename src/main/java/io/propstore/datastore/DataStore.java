package io.propstore.datastore;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.propstore.access.Caller;
import io.propstore.access.Grants;
import io.propstore.access.Right;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The identity of a data store, from which the paths of its properties follow. It may not exist. */
record DataStore(StoreType type, Location location, String id) {
    static final String FILE_ENDING = ".json";

    private static final String DOCUMENT = "data";

    /** An id as paths have it. */
    static String id(String text) {
        if (text.isEmpty() || CharMatcher.anyOf("/*").matchesAnyOf(text)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "The id of a data store is a name without '/' and '*', which " + Problem.quote(text) + " is not.");
        }
        return PropertyPath.parse(text, "").local();
    }

    /** The store to which a property at this path would belong, as its definition, as content, or as its file. */
    static Optional<DataStore> owning(PropertyPath path) {
        String local = path.local();
        int start = ("/" + local).indexOf("/" + Location.STORES + "/");
        if (start < 0) {
            String name = local.substring(local.lastIndexOf('/') + 1);
            String id = name.endsWith(FILE_ENDING) ? name.substring(0, name.length() - FILE_ENDING.length()) : "";
            return id.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new DataStore(StoreType.JSONFILE, new Location(path.namespace(), path.folder()), id));
        }
        Location location = new Location(path.namespace(), local.substring(0, Math.max(0, start - 1)));
        List<String> segments = Splitter.on('/').limit(4).splitToList(local.substring(start));
        return Stream.of(StoreType.values())
                .filter(type -> segments.size() >= 3 && type.word().equals(segments.get(1)))
                .findFirst()
                .map(type -> new DataStore(type, location, segments.get(2)));
    }

    PropertyPath definition() {
        return location.resolve(Location.STORES + "/" + type.word() + "/" + id);
    }

    /** Where a {@code json} or {@code jsonfile} store has its content. */
    PropertyPath document() {
        return type == StoreType.JSONFILE
                ? location.resolve(id + FILE_ENDING)
                : definition().resolve(DOCUMENT);
    }

    PropertyPath pair(String topKey, String secondKey) {
        return definition().resolve(Keys.encode(topKey) + "/" + Keys.encode(secondKey));
    }

    /** The pairs under one top key, or all. */
    PathPattern pairs(@Nullable String topKey) {
        return PathPattern.below(topKey == null ? definition() : definition().resolve(Keys.encode(topKey)));
    }

    /** The two keys of a pair's path; empty for any other path under the definition. */
    Optional<List<String>> keys(PropertyPath path) {
        String rest = path.local().substring(definition().local().length() + 1);
        List<String> segments = Splitter.on('/').splitToList(rest);
        List<String> keys = segments.stream()
                .flatMap(segment -> Keys.decode(segment).stream())
                .toList();
        return segments.size() == 2 && keys.size() == 2 ? Optional.of(keys) : Optional.empty();
    }

    /** The paths of all that it holds. */
    PathPattern content() {
        return type == StoreType.KKV
                ? PathPattern.parse(definition().local() + "/*/*", location.namespace())
                : PathPattern.exactly(document());
    }

    /** Whether the user may read and write all of it. */
    boolean isOpenTo(Grants user) {
        return user.allowAll(Right.READ, Reading.COMMAND, content())
                && user.allowAll(Right.WRITE, Writing.COMMAND, content());
    }

    boolean mayBeCreatedBy(Grants user) {
        return evidence().stream()
                .anyMatch(path -> Stream.of("datastore.create", "property.schema.put")
                        .anyMatch(command -> user.allow(Right.MANAGE, command, path)));
    }

    /** False only if the caller can neither read nor write any part of it. */
    boolean mayServe(Caller caller) {
        return caller.bounds().stream()
                .allMatch(user -> user.mayAllowAny(Right.READ, Reading.COMMAND, content())
                        || user.mayAllowAny(Right.WRITE, Writing.COMMAND, content()));
    }

    /** Whether an error may tell the caller where it is and of which type. */
    boolean isKnownTo(Caller caller) {
        return mayServe(caller)
                || evidence().stream()
                        .anyMatch(path -> Stream.of(Right.values()).anyMatch(right -> caller.may(right, path)));
    }

    /** The properties of which each makes it exist. */
    List<PropertyPath> evidence() {
        return type == StoreType.JSONFILE ? List.of(definition(), document()) : List.of(definition());
    }

    /** For a message. */
    String describe() {
        return "the " + type.word() + " store " + Problem.quote(id) + " at " + location.describe();
    }
}
