package io.propstore.property.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.propstore.access.Caller;
import io.propstore.access.Grant;
import io.propstore.access.Grants;
import io.propstore.concurrent.Unis;
import io.propstore.database.Sql;
import io.propstore.event.Trace;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.propstore.property.ValueType;
import io.propstore.testing.Api;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class QueryTest extends QueryingTest {
    @Inject
    SharedStore store;

    @Inject
    Queries queries;

    @Test
    void rowsAreJoinedGroupedSortedAndPaged() {
        put("customer/1", Map.of("id", 1, "city", "Oslo"));
        put("customer/2", Map.of("id", 2, "city", "Lima"));
        put("order,s/1", Map.of("customer", 1, "price", 4));
        put("order,s/2", Map.of("customer", 2, "price", 7));
        put("order,s/3", Map.of("customer", 1, "price", 5));

        Reply reply = query(
                "\"%%/order,s/*\" AS o,\n %%/customer/* as Customer",
                "select",
                "customer.value::json ->> 'city' city, sum((o.value::json ->> 'price')::int) AS total",
                "where",
                "o.value::json ->> 'customer' = customer.value::json ->> 'id' GROUP BY city HAVING count(*) > 0 ORDER BY total LIMIT :limit OFFSET 1",
                "params",
                Map.of("limit", 5));

        assertThat(reply.ok().json()).isEqualTo(Api.json("[[\"Oslo\", 9]]"));
    }

    @Test
    void parametersStayData() {
        String text = "x' OR true -- \\' $1 :id ? é😀";
        put("a", Map.of("id", 7, "text", text));
        put("b", Map.of("id", 8, "text", "other"));

        assertThat(found("value::json ->> 'text' = :p", text)).containsExactly("a");
        assertThat(found("value::json ->> 'id' = :p", 8)).containsExactly("b");
        assertThat(found("1 -:p = (value::json ->> 'id')::int", -6)).containsExactly("a");
        assertThat(found("value::json ->> 'id' IN (:p)", List.of(8, 9))).containsExactly("b");
        assertThat(found("value::json ->> 'id' IN :p", List.of())).isEmpty();
        assertThat(found("value::json ->> 'id' NOT IN (:p)", List.of())).containsExactly("a", "b");
        assertThat(found("value::jsonb @> :p", Map.of("id", 7))).containsExactly("a");
    }

    @Test
    void typesAreComparedAsMediaTypes() {
        put("a", "1", "type", "Application/JSON ; charset=utf-8");
        put("b", "2", "type", "application/ld+json");
        put("c", "e30=", "type", "application/json; encoding=base64");
        put("d", "text");

        assertThat(query("%%/*").ok().text()).isEqualTo("[1,2]");
        assertThat(query("%%/*", "type", "application/json").ok().text()).isEqualTo("[1]");
        assertThat(query("%%/*", "type", "application/json;CHARSET=UTF-8").ok().text())
                .isEqualTo("[1]");
        assertThat(query("%%/*", "type", "*", "select", "count(*)").ok().text()).isEqualTo("[4]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "jsonb"})
    void jsonThatPostgresRefusesBreaksNoQuery(String type) {
        put("a", "\uFEFF{\"k\":\"bom\"}", "type", JSON);
        put("b", "{\"k\":\"a\\u0000b\\\\u0000\"}", "type", JSON);
        put("c", "{\"k\":\"\\ud800\\uD83D\\uDE00\\udc00\"}", "type", JSON);
        put("d", "{\"x\":[1e999999,-1.5E-999999],\"k\":\"\\\"1e999999\\\\\",\"\":\"\"}", "type", JSON);

        assertThat(query("%%/*", "select", "value::" + type + " ->> 'k'")
                        .ok()
                        .json()
                        .valueStream()
                        .map(JsonNode::asText))
                .containsExactly("bom", "a\uFFFDb\\u0000", "\uFFFD😀\uFFFD", "\"1e999999\\");
    }

    @Test
    void noExpressionSeesARowThatTheCallerMayNotRead() {
        put("open", Map.of("n", "1"));
        put("secret", Map.of("n", "hidden"));
        Grants grants = new Grants(
                "ada",
                "main",
                List.of(
                        new Grant(PathPattern.parse(at("**"), "main"), Set.of("read"), Set.of()),
                        new Grant(PathPattern.parse(at("s*t"), "main"), Set.of(), Set.of("read"))));
        Caller ada = new Caller("ada", "main", Set.of(), Set.of(), List.of(grants), "property.query");

        assertThat(answer(new Actor(ada, Trace.start(), store), "value::json ->> 'n'", "(value::json ->> 'n')::int > 0")
                        .await()
                        .indefinitely())
                .isEqualTo("[\"1\"]");
    }

    @Test
    void aTransactionSeesItsOwnWritesAndOutlivesAFailedQuery() {
        Actor admin = new Actor(Caller.administrator("admin", "main"), Trace.start(), store);
        PropertyPath path = PropertyPath.parse(at("a"), "main");
        String settings = "SELECT concat(current_setting('statement_timeout'), current_setting('enable_nestloop'))";

        List<String> seen = new ArrayList<>();
        admin.transact("main", edits -> {
                    Actor inside = new Actor(admin.caller(), admin.trace(), edits.transaction());
                    return edits.draft(path, null)
                            .chain(draft ->
                                    edits.save(draft.value("5").attributes(old -> old.withType(ValueType.JSON)), null))
                            .chain(() -> answer(inside, "1 / 0", "")
                                    .onFailure(Problem.class)
                                    .recoverWithItem("refused")
                                    .invoke(seen::add))
                            .chain(() -> answer(inside, "value::json", "").invoke(seen::add))
                            .chain(() -> edits.transaction()
                                    .read("main", () -> new Sql().rows(settings, row -> row.text(0)))
                                    .invoke(seen::addAll))
                            .chain(() -> edits.draft(path, null))
                            .chain(draft -> edits.save(draft.value("6"), null));
                })
                .await()
                .indefinitely();

        assertThat(seen).containsExactly("refused", "[5]", "0on");
        assertThat(value("a")).isEqualTo("6");
    }

    @Test
    void aLongResultArrivesWholeAndAHugeRowIsRefused() {
        put("a", IntStream.range(0, 5000).boxed().toList());

        JsonNode rows = query("%%/*", "select", "lpad(json_array_elements_text(value::json), 200, '0')")
                .ok()
                .json();

        assertThat(rows.valueStream().map(JsonNode::asInt))
                .containsExactlyElementsOf(IntStream.range(0, 5000).boxed().toList());
        query("%%/*", "select", "repeat(type, 1100000)").refused(413, "too_large", "row");
    }

    private Uni<String> answer(Actor actor, String select, String where) {
        Buffer whole = Buffer.buffer();
        return queries.answer(
                        new Query(select, at("*"), where, NullNode.getInstance(), null),
                        actor,
                        part -> Unis.of(whole.appendBuffer(part)).replaceWithVoid())
                .map(done -> whole.toString());
    }

    private List<String> found(String where, Object parameter) {
        return query("%%/*", "select", "right(path, 1)", "where", where, "params", Map.of("p", parameter))
                .ok()
                .json()
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
