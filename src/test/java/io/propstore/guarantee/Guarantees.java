package io.propstore.guarantee;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.ApiTest;
import java.util.List;

/** What the tests of the guarantees share. */
abstract class Guarantees extends ApiTest {
    /** Saves a listener that counts the properties created under {@code item}. */
    void countItems() {
        put("count", 0);
        save("counter", """
                pipeline:
                  - event.listen: {key: property.created, path: "%%/item/*"}
                  - property.value.get: {path: "%%/count"}
                  - property.put: {path: "%%/count", value: "${body + 1}"}
                """);
    }

    List<String> items() {
        return call("property.path.list", "pattern", at("item/*"))
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** A last item, whose run comes after all others, shows that no repeated run is still to come. */
    void assertEachItemCountedOnce() {
        put("item/last", "v");
        String id = call("property.history", "path", at("item/last"))
                .get(0)
                .get("id")
                .asText();
        eventually(
                List.of(id),
                () -> call("pipeline.run.list", "pipeline", at("counter"), "status", "done", "limit", 1)
                        .findValuesAsText("eventId"));
        eventually(Integer.toString(items().size()), () -> value("count"));
    }

    List<Long> revisionsAfter(long revision) {
        return call("event.list", "after", revision)
                .valueStream()
                .map(event -> event.get("revision").asLong())
                .toList();
    }
}
