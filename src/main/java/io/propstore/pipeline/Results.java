package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.command.Result;
import io.propstore.concurrent.Pages;
import io.propstore.expression.Budget;
import io.propstore.expression.ListBuilder;
import io.propstore.expression.Scope;
import io.propstore.json.Json;
import org.jspecify.annotations.Nullable;

/** Turns what a command answers into data, within the run's budget. */
final class Results {
    private Results() {}

    static JsonNode data(Result result, Scope scope) {
        if (result instanceof Result.Items items) {
            return list(items.pages(), scope);
        }
        return item(result instanceof Result.Data data ? data.value() : result, scope.budget());
    }

    /** It goes by way of text, since some values write themselves as raw JSON. */
    private static JsonNode item(@Nullable Object value, Budget budget) {
        if (value instanceof String text) {
            return budget.text(text);
        }
        return value instanceof Result.Value stored ? budget.data(stored.property()) : budget.json(Json.write(value));
    }

    private static JsonNode list(Pages<?> pages, Scope scope) {
        ListBuilder list = new ListBuilder(scope.budget());
        Pages.Slice<?> slice;
        do {
            slice = scope.await(pages.next());
            slice.items().forEach(item -> list.add(item(item, scope.budget())));
        } while (slice.more());
        return list.build();
    }
}
