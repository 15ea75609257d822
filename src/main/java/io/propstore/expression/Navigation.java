package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import io.propstore.json.Json;
import io.propstore.json.JsonString;
import io.propstore.problem.Problem;
import java.util.List;

/** The ways from a value to its parts: fields, indexes, selection and projection. */
final class Navigation {
    private Navigation() {}

    /** A field that a map lacks is null. Text and lists have a size, as in Spring. */
    static JsonNode field(JsonNode value, String name) {
        if (value.isObject()) {
            return Values.orNull(value.get(name));
        }
        if (value.isTextual() || value.isArray()) {
            int size = value.isTextual() ? value.textValue().length() : value.size();
            if (name.equals("size") || name.equals("length")) {
                return IntNode.valueOf(size);
            }
            if (name.equals("empty")) {
                return BooleanNode.valueOf(size == 0);
            }
        }
        String cure = switch (value.getNodeType()) {
            case NULL -> " With ?." + name + " the result is null.";
            case ARRAY -> " .![" + name + "] gives that field of each item.";
            case STRING -> " If it is JSON, @json.load(text) parses it.";
            default -> "";
        };
        throw Values.failure(
                "Cannot read the field " + Problem.quote(name) + " of " + Values.describe(value) + "." + cure);
    }

    static JsonNode index(JsonNode value, JsonNode index) {
        if (value.isObject() && index.isValueNode()) {
            return index.isNull() ? index : Values.orNull(value.get(Json.text(index)));
        }
        if ((value.isArray() || value.isTextual()) && index.isIntegralNumber() && index.canConvertToInt()) {
            if (value.isTextual()) {
                return Values.derived(
                        value, TextNode.valueOf(TextMethods.character(value.textValue(), index.intValue())));
            }
            checkIndex(index.intValue(), value.size());
            return value.get(index.intValue());
        }
        throw Values.failure("Cannot index " + Values.describe(value) + " with " + Values.describe(index) + ".");
    }

    static void checkIndex(int index, int size) {
        if (index < 0 || index >= size) {
            throw Values.failure("The index " + index + " is out of range: the size is " + size + ".");
        }
    }

    static void checkRange(int from, int to, int size) {
        if (from < 0 || from > to || to > size) {
            throw Values.failure("From " + from + " to " + to + " is out of range: the size is " + size + ".");
        }
    }

    /** A list's items, or a map's entries as {@code {key, value}}. */
    static Iterable<JsonNode> items(JsonNode value, Budget budget) {
        if (value.isObject()) {
            return Iterables.transform(value.properties(), entry -> {
                budget.allocate(Weight.EMPTY_MAP.bytes() + 2 * Weight.ENTRY);
                return Json.MAPPER
                        .createObjectNode()
                        .<ObjectNode>set("key", new JsonString(entry.getKey()))
                        .set("value", entry.getValue());
            });
        }
        if (!value.isArray()) {
            throw Values.failure("Selection and projection need a list or a map, not " + Values.describe(value) + ".");
        }
        return value;
    }

    static JsonNode project(JsonNode value, Term projection, Scope scope) {
        ListBuilder results = new ListBuilder(scope.budget());
        for (JsonNode item : items(value, scope.budget())) {
            results.add(scope.budget().keep(() -> projection.evaluate(scope.withFields(item))));
        }
        return results.build();
    }

    static JsonNode select(JsonNode value, Term condition, Scope scope) {
        return collect(value, matches(value, condition, scope), scope.budget());
    }

    /** The first or last match, or null. Of a map it is a map of that one entry. */
    static JsonNode selectOne(JsonNode value, Term condition, boolean first, Scope scope) {
        Iterable<JsonNode> matches = matches(value, condition, scope);
        JsonNode match = first ? Iterables.getFirst(matches, null) : Iterables.getLast(matches, null);
        return match != null && value.isObject()
                ? collect(value, List.of(match), scope.budget())
                : Values.orNull(match);
    }

    private static Iterable<JsonNode> matches(JsonNode value, Term condition, Scope scope) {
        Budget budget = scope.budget();
        return Iterables.filter(items(value, budget), item -> {
            budget.checkTime();
            try {
                return budget.temporarily(() -> Values.truth(condition.evaluate(scope.withFields(item))));
            } catch (NullOrdering _) {
                return false;
            }
        });
    }

    private static JsonNode collect(JsonNode source, Iterable<JsonNode> items, Budget budget) {
        if (source.isArray()) {
            return ListBuilder.of(budget, items);
        }
        MapBuilder map = new MapBuilder(budget);
        items.forEach(entry -> map.put(entry.path("key").textValue(), entry.path("value")));
        return map.build();
    }
}
