package io.propstore.datastore;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import io.propstore.access.Right;
import io.propstore.concurrent.Unis;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.path.Selection;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Edits;
import io.propstore.property.Lock;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Changes a store's content. The right {@code write} suffices, also to add and remove properties. */
@Singleton
class Writing {
    static final String COMMAND = "datastore.write";

    /** So many pairs are loaded together. More than one portion may not fit a transaction's memory. */
    private static final int PORTION = 1000;

    private final Scans scans;
    private final StoreLimits limits;

    Writing(Scans scans, StoreLimits limits) {
        this.scans = scans;
        this.limits = limits;
    }

    /** Whether writing the value to a {@code kkv} store takes a transaction that can run queries. */
    static boolean runsQueries(JsonNode value) {
        return value.valueStream().anyMatch(JsonNode::isNull)
                || value.valueStream().mapToLong(JsonNode::size).sum() > PORTION;
    }

    Uni<?> write(DataStore store, JsonNode value, Edits edits, Actor actor) {
        return store.type() == StoreType.KKV ? merge(store, value, edits, actor) : put(store.document(), value, edits);
    }

    /** A file stays, since without a definition it is the store. */
    Uni<?> clear(DataStore store, Edits edits) {
        return switch (store.type()) {
            case KKV -> removePairs(store, null, edits);
            case JSON -> remove(store.document(), edits);
            case JSONFILE -> put(store.document(), Json.MAPPER.createObjectNode(), edits);
        };
    }

    /**
     * Removes all that a pattern matches or nothing, also where the caller may not read. A refusal does not name such a
     * property, for that would tell its keys.
     */
    Uni<Long> removeAll(DataStore store, PathPattern content, Right right, Edits edits, Consumer<Property> removal) {
        edits.caller().require(right, store.definition());
        return scans.changeEach(edits.transaction(), Scan.of(Selection.of(content)), path -> path, property -> {
            if (!edits.caller().may(right, property.path())) {
                throw ErrorCode.FORBIDDEN.problem(
                        "This needs the right '" + right.word() + "' on " + Problem.quote(content) + ".");
            }
            Lock lock = property.lock();
            if (lock != null && !lock.admits(edits.caller()) && !edits.caller().maySee(property.path())) {
                throw ErrorCode.LOCKED.problem("A property among " + Problem.quote(content) + " is locked.");
            }
            removal.accept(property);
            return Unis.done();
        });
    }

    private Uni<?> merge(DataStore store, JsonNode value, Edits edits, Actor actor) {
        if (!value.isObject() || !value.valueStream().allMatch(group -> group.isObject() || group.isNull())) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "The value for a kkv store is {\"topKey\": {\"secondKey\": value}}, with null in"
                            + " place of what is to be deleted." + fault(value));
        }
        if (value.valueStream().mapToLong(JsonNode::size).sum() > limits.transaction()) {
            throw ErrorCode.TOO_LARGE.problem(
                    "One write may have " + limits.transaction() + " pairs. Do it in smaller parts.");
        }
        if (value.valueStream().allMatch(JsonNode::isEmpty)) {
            edits.caller().require(Right.WRITE, store.definition());
        }
        Iterable<Map.Entry<PropertyPath, JsonNode>> pairs = Iterables.concat(Iterables.transform(
                value.properties(),
                group -> Iterables.transform(
                        group.getValue().properties(),
                        pair -> Map.entry(store.pair(group.getKey(), pair.getKey()), pair.getValue()))));
        Actor inside = new Actor(edits.caller(), actor.trace(), edits.transaction());
        long deadline = System.nanoTime() + limits.bulkTime().toNanos();
        return Unis.each(
                        value.properties(),
                        group -> group.getValue().isNull()
                                ? inTime(deadline, () -> removePairs(store, group.getKey(), edits))
                                : Unis.done())
                .chain(() ->
                        Unis.each(Iterables.partition(pairs, PORTION), portion -> setAll(portion, inside, deadline)));
    }

    private Uni<?> setAll(List<Map.Entry<PropertyPath, JsonNode>> pairs, Actor actor, long deadline) {
        List<PropertyPath> paths = pairs.stream().map(Map.Entry::getKey).toList();
        return actor.change(
                paths.get(0).namespace(),
                paths,
                edits -> Unis.each(
                        pairs,
                        pair -> inTime(
                                deadline,
                                () -> pair.getValue().isNull()
                                        ? remove(pair.getKey(), edits)
                                        : put(pair.getKey(), pair.getValue(), edits))));
    }

    private Uni<?> inTime(long deadline, Supplier<Uni<?>> step) {
        if (System.nanoTime() - deadline > 0) {
            throw ErrorCode.TOO_LARGE.problem("The write did not finish within "
                    + limits.bulkTime().toSeconds() + " s and changed nothing. Do it in smaller parts.");
        }
        return step.get();
    }

    private Uni<?> removePairs(DataStore store, @Nullable String topKey, Edits edits) {
        return removeAll(store, store.pairs(topKey), Right.WRITE, edits, edits::deleteContent);
    }

    private static Uni<?> put(PropertyPath path, JsonNode value, Edits edits) {
        edits.caller().require(Right.WRITE, path);
        return edits.draft(path, null).chain(draft -> {
            if (draft.origin().isEmpty()) {
                draft.attributes(attributes -> attributes.withType(ValueType.JSON));
            }
            return edits.save(draft.asContent().value(Json.write(value)), null);
        });
    }

    private static Uni<?> remove(PropertyPath path, Edits edits) {
        edits.caller().require(Right.WRITE, path);
        return edits.transaction().find(path).invoke(found -> found.ifPresent(edits::deleteContent));
    }

    private static String fault(JsonNode value) {
        return value.propertyStream()
                .filter(group ->
                        !group.getValue().isObject() && !group.getValue().isNull())
                .findFirst()
                .map(group -> " Under " + Problem.quote(group.getKey()) + " there is "
                        + Values.describe(group.getValue()) + ".")
                .orElseGet(() -> " This is " + Values.describe(value) + ".");
    }
}
