package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.List;

/** Makes a list within a budget. */
public final class ListBuilder {
    private final Budget budget;
    private final List<JsonNode> items = new ArrayList<>();
    private Weight weight = Weight.EMPTY_LIST;

    public ListBuilder(Budget budget) {
        this.budget = budget;
        budget.allocate(weight.bytes());
    }

    /** Starts with the items of another list. */
    ListBuilder(Budget budget, JsonNode list) {
        this(budget);
        weight = Weight.of(list, budget);
        budget.allocate(Weight.ITEM * list.size());
        list.forEach(items::add);
    }

    static JsonNode of(Budget budget, Iterable<? extends JsonNode> items) {
        ListBuilder list = new ListBuilder(budget);
        items.forEach(list::add);
        return list.build();
    }

    /** A map's entries, each as {@code {key, value}}. */
    public static JsonNode entriesOf(JsonNode map, Budget budget) {
        return of(budget, Navigation.items(map, budget));
    }

    public ListBuilder add(JsonNode item) {
        budget.checkTime();
        weight = weight.plus(Weight.of(item, budget), Weight.ITEM, budget);
        budget.allocate(Weight.ITEM);
        items.add(item);
        return this;
    }

    public JsonNode build() {
        return new Weighed(items, weight);
    }

    /** A list that knows its weight, so that a loop which adds to it does not weigh all of it in every round. */
    @SuppressWarnings({"unchecked", "serial"}) // Both come with ArrayNode, which serializes as JSON.
    static final class Weighed extends ArrayNode {
        private final transient Weight weight;

        private Weighed(List<JsonNode> items, Weight weight) {
            super(JsonNodeFactory.instance, items);
            this.weight = weight;
        }

        Weight weight() {
            return weight;
        }
    }
}
