package io.propstore.property.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.access.Caller;
import io.propstore.database.Sql;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.SharedStore;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class FieldIndexTest extends ApiTest {
    private static final Caller ADMIN = Caller.administrator("admin", "main");

    /** Values that are equal in some ways and not in others, and some that PostgreSQL dislikes. */
    private static final List<String> VALUES = List.of(
            "20",
            "20.0",
            "2e1",
            "\"20\"",
            "\" 20\"",
            "21",
            "-3",
            "1e60",
            "2e60",
            "0.0000000000000000000000001",
            "0",
            "true",
            "\"true\"",
            "null",
            "\"Oslo\"",
            "\"nan?\"",
            "{\"a\":1,\"b\":[2]}",
            "{\"b\":[2.0], \"a\":1}",
            "\"{\\\"a\\\":1}\"",
            "\"[oops\"",
            "[20]",
            "1e999999",
            "\"\\u0000\"");

    @Inject
    SharedStore store;

    @Inject
    FieldIndexes indexes;

    @Inject
    Scans scans;

    @AfterEach
    void dropIndexes() {
        call("property.index.list")
                .forEach(index -> call(
                        "property.index.delete",
                        "pattern",
                        index.get("pattern").asText(),
                        "field",
                        index.get("field").asText()));
    }

    @Test
    void anIndexIsListedUntilItIsDeleted() {
        assertThat(index("*", "/a.b/c").get("result").asText()).isEqualTo("create");
        assertThat(index("*", "/a.b/c").get("result").asText()).isEqualTo("skip");
        assertThat(call("property.index.list"))
                .containsExactly(Json.tree(Map.of("pattern", MAIN + at("*"), "field", "/a.b/c", "ready", true)));

        assertThat(call("property.index.delete", "pattern", at("*"), "field", "/a.b/c"))
                .hasToString("{\"deleted\":1}");
        assertThat(call("property.index.list")).isEmpty();
        api.call("property.index.put", "pattern", at("*"), "field", "a..b").refused(400, "invalid_parameter", "field");
    }

    @Test
    void anIndexMakesNoWriteFail() {
        index("**", "f");
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);

        put("long", Map.of("f", Base64.getEncoder().encodeToString(noise)));
        put("digits", Map.of("f", new BigInteger(noise, 0, 8000).toString()));
        put("text", "{not JSON");
        put("deep", "[".repeat(200_000));
        put("deep-field", Map.of("f", "[".repeat(200_000)));

        assertThat(names()).hasSize(5);
    }

    @Test
    void anIndexChangesNoAnswer() {
        IntStream.range(0, VALUES.size())
                .forEach(row -> put("v/" + row, "\uFEFF{\"f\":" + VALUES.get(row) + "}", "type", JSON));
        List<String> conditions = new ArrayList<>();
        for (String value : VALUES.subList(0, VALUES.size() - 2)) {
            conditions.add("value::json ->> 'f' = '" + Json.text(Json.parse(value)) + "'");
            conditions.add("'" + value + "' = value::jsonb -> 'f'");
            conditions.add("value::jsonb @> '{\"f\":" + value + "}'");
        }
        conditions.add("value::json ->> 'f' IN ('20', 'Oslo') OR value::json ->> 'f' = '21'");
        conditions.add("NOT value::json ->> 'f' = '20'");
        conditions.add("value::json ->> 'f' = '20' IS FALSE");
        conditions.add("value::json ->> 'f' > '3'");
        List<JsonNode> before =
                conditions.stream().map(where -> paths("v/*", where)).toList();

        index("v/*", "f");

        assertThat(conditions.stream().map(where -> paths("v/*", where))).containsExactlyElementsOf(before);
        assertThat(before).filteredOn(JsonNode::isEmpty).hasSizeLessThan(conditions.size() / 4);
    }

    @Test
    void rangesKeepTheirExactBounds() {
        List.of("-3", "0", "1e-30", "\" 7\"", "1e60", "2e60")
                .forEach(number -> put("n/" + number, "{\"f\":" + number + "}", "type", JSON));
        index("n/*", "f");
        String number = "(value::json ->> 'f')::numeric";

        assertThat(paths("n/*", number + " > 0")).hasSize(4);
        assertThat(paths("n/*", "1.5e60 > " + number)).hasSize(5);
        assertThat(paths("n/*", number + " BETWEEN 1e-30 AND 7")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "value::json -> 'to' ->> 'zip' = '7'",
                "revision > 0 AND (value::jsonb #>> '{to,zip}' IN ('7', '8')) ORDER BY created LIMIT 5",
                "(value::json -> 'to' ->> 'zip')::int BETWEEN 7 AND 9",
                "value::jsonb @> '{\"to\": {\"zip\": 7}}'",
                "value::json -> 'to' @> '{\"zip\": 7}'"
            })
    void aQueryUsesTheIndex(String where) {
        fill("c");
        index("**", "to.zip");

        assertThat(plan(at("c/*"), where))
                .containsPattern("property_current_field_\\d+")
                .doesNotContain("pkey");
    }

    @Test
    void aJoinLooksUpThePartnersOfANarrowedSource() {
        fill("c");
        index("**", "to.zip");
        String from = at("c/*") + " as b, " + at("c/*") + " as a";
        String where =
                "a.value::json #>> '{to,zip}' = '7' AND a.value::json #>> '{to,zip}' = b.value::json #>> '{to,zip}'";

        assertThat(plan(from, where)).contains("Nested Loop").doesNotContain("pkey");
        assertThat(call("property.query", "select", "b.path", "from", from, "where", where))
                .hasSize(1);
    }

    @Test
    void aScanFindsEqualFieldsThroughTheIndex() {
        fill("$'?");
        IntStream.range(0, VALUES.size())
                .forEach(row -> put("$'?/v" + row, "{\"f\":" + VALUES.get(row) + "}", "type", JSON));
        index("$'?/*", "f");

        assertThat(equalTo("20.00")).containsExactly("v0", "v1", "v2");
        assertThat(equalTo("\"20\"")).containsExactly("v3");
        assertThat(equalTo("null")).containsExactly("v13");
        assertThat(equalTo("{\"b\":[2],\"a\":1.0}")).containsExactly("v16", "v17");
        assertThat(explain(sql -> "SELECT * FROM property WHERE " + scan("20").condition(sql)
                        + " ORDER BY path, trashed LIMIT 1"))
                .containsPattern("property_current_field_\\d+");
    }

    private Scan scan(String json) {
        PathPattern pattern = PathPattern.parse(at("$'?/*"), "main");
        return JsonField.ofJsonTypes(Scan.of(ADMIN.readable(pattern)))
                .where(JsonField.named("f").equalTo(Json.parse(json), pattern));
    }

    private List<String> equalTo(String json) {
        return scans.pages(store, scan(json)).next().await().indefinitely().items().stream()
                .map(property -> property.path().local().substring(at("$'?/").length()))
                .toList();
    }

    /** Enough rows, with statistics, for the planner to have a choice. */
    private void fill(String folder) {
        store.read(
                        "main",
                        () -> new Sql(at(folder))
                                .execute("""
                                INSERT INTO property (namespace, path, trashed, uuid, revision, created, size, enabled, type, value)
                                SELECT 'main', $1 || '/' || n, 0, gen_random_uuid(), 1, 1, 300, true, 'application/json',
                                       '{"to":{"zip":' || n || '}}'
                                FROM generate_series(1, 1000) n""")
                                .chain(() -> new Sql().execute("ANALYZE property_current")))
                .await()
                .indefinitely();
    }

    private String plan(String from, String where) {
        Statement statement = Statement.check(new Query("1", from, where, NullNode.getInstance(), null), "main");
        List<FieldIndex> known = indexes.list("main").await().indefinitely();
        return explain(sql -> statement.sql(sql, ADMIN, known));
    }

    private String explain(Function<Sql, String> statement) {
        Sql sql = new Sql();
        return String.join(
                "\n",
                store.read("main", () -> sql.rows("EXPLAIN " + statement.apply(sql), row -> row.text(0)))
                        .await()
                        .indefinitely());
    }

    private JsonNode index(String pattern, String field) {
        return call("property.index.put", "pattern", at(pattern), "field", field);
    }

    private JsonNode paths(String pattern, String where) {
        return call("property.query", "select", "path", "from", at(pattern), "where", where);
    }
}
