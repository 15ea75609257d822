package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every method that a value has, by the value's kind. */
final class Methods {
    private static final List<Builtin> OF_ALL = List.of(
            Builtin.method("toString()", (value, call) -> TextNode.valueOf(TextBuilder.textOf(value, call.budget()))),
            Builtin.method("equals(other)", (value, call) -> BooleanNode.valueOf(Values.equal(value, call.get(0)))));

    private static final Map<String, Builtin> TEXT = table(TextMethods.ALL);
    private static final Map<String, Builtin> LIST = table(CollectionMethods.OF_LISTS);
    private static final Map<String, Builtin> MAP = table(CollectionMethods.OF_MAPS);
    private static final Map<String, Builtin> OTHER = table(List.of());

    private Methods() {}

    static Stream<Builtin> all() {
        return Stream.of(TEXT, LIST, MAP).flatMap(table -> table.values().stream());
    }

    static JsonNode call(JsonNode receiver, Arguments arguments) {
        String name = arguments.function();
        if (receiver.isNull()) {
            throw Values.failure("Cannot call " + name + "() on null. With ?." + name + "() the result is null.");
        }
        Map<String, Builtin> table =
                receiver.isTextual() ? TEXT : receiver.isArray() ? LIST : receiver.isObject() ? MAP : OTHER;
        Builtin method = table.get(name);
        if (method == null) {
            throw Values.failure("There is no method " + Problem.quote(name) + " of " + Values.describe(receiver) + "."
                    + Spelling.suggestion(name, table.keySet()));
        }
        return Values.derived(receiver, method.call(receiver, arguments));
    }

    /** Refuses a call that would fail on a value of any kind. */
    static void check(String name, int count) {
        List<Builtin> namesakes =
                all().filter(method -> method.name().equals(name)).toList();
        if (namesakes.isEmpty()) {
            throw Values.failure("There is no method " + Problem.quote(name) + "."
                    + Spelling.suggestion(name, all().map(Builtin::name).toList()));
        }
        if (namesakes.stream().noneMatch(method -> method.takes(count))) {
            throw Arguments.wrongCount(count, namesakes.get(0).signature());
        }
    }

    private static Map<String, Builtin> table(List<Builtin> own) {
        return Builtin.byName(Stream.concat(own.stream(), OF_ALL.stream()));
    }
}
