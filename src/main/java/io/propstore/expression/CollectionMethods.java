package io.propstore.expression;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.google.common.collect.Iterables;
import io.propstore.json.JsonString;
import java.util.List;
import java.util.stream.IntStream;

/** The methods of lists and maps: those of Java's {@code List} and {@code Map} that change nothing. */
final class CollectionMethods {
    private static final Builtin SIZE = Builtin.method("size()", (value, call) -> IntNode.valueOf(value.size()));
    private static final Builtin IS_EMPTY =
            Builtin.method("isEmpty()", (value, call) -> BooleanNode.valueOf(value.isEmpty()));

    static final List<Builtin> OF_LISTS = List.of(
            SIZE,
            IS_EMPTY,
            Builtin.method("get(index)", (list, call) -> Navigation.index(list, call.get(0))),
            Builtin.method("contains(item)", (list, call) -> BooleanNode.valueOf(contains(list, call.get(0)))),
            Builtin.method("containsAll(list)", CollectionMethods::containsAll),
            Builtin.method(
                    "indexOf(item)",
                    (list, call) -> IntNode.valueOf(
                            places(list, call.get(0)).findFirst().orElse(-1))),
            Builtin.method(
                    "lastIndexOf(item)",
                    (list, call) ->
                            IntNode.valueOf(places(list, call.get(0)).max().orElse(-1))),
            Builtin.method("subList(from, to)", CollectionMethods::subList));

    static final List<Builtin> OF_MAPS = List.of(
            SIZE,
            IS_EMPTY,
            Builtin.method("get(key)", (map, call) -> Values.orNull(map.get(call.text(0)))),
            Builtin.method(
                    "getOrDefault(key, other)", (map, call) -> requireNonNullElse(map.get(call.text(0)), call.get(1))),
            Builtin.method("containsKey(key)", (map, call) -> BooleanNode.valueOf(map.has(call.text(0)))),
            Builtin.method("containsValue(value)", (map, call) -> BooleanNode.valueOf(contains(map, call.get(0)))),
            Builtin.method(
                    "keySet()",
                    (map, call) -> ListBuilder.of(
                            call.budget(),
                            Iterables.transform(map.properties(), entry -> new JsonString(entry.getKey())))),
            Builtin.method("values()", (map, call) -> ListBuilder.of(call.budget(), map)),
            Builtin.method("entrySet()", (map, call) -> ListBuilder.entriesOf(map, call.budget())));

    private CollectionMethods() {}

    private static boolean contains(JsonNode container, JsonNode wanted) {
        return container.valueStream().anyMatch(item -> Values.equal(item, wanted));
    }

    private static JsonNode containsAll(JsonNode list, Arguments call) {
        return BooleanNode.valueOf(call.list(0).valueStream().allMatch(wanted -> {
            call.budget().checkTime();
            return contains(list, wanted);
        }));
    }

    private static IntStream places(JsonNode list, JsonNode wanted) {
        return IntStream.range(0, list.size()).filter(index -> Values.equal(list.get(index), wanted));
    }

    private static JsonNode subList(JsonNode list, Arguments call) {
        Navigation.checkRange(call.integer(0), call.integer(1), list.size());
        ListBuilder part = new ListBuilder(call.budget());
        IntStream.range(call.integer(0), call.integer(1)).forEach(index -> part.add(list.get(index)));
        return part.build();
    }
}
