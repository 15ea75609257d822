package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class NamespacesTest extends AccessTest {
    @Inject
    Pool pool;

    @Test
    void aUserReachesNoOtherNamespace() {
        put("a", "main");
        String namespace = newNamespace();
        Member tenant = userIn(namespace, wholeNamespace("read", "write", "manage"));
        tenant.call("property.schema.put", "path", at("a"), "value", "tenant").ok();

        assertThat(tenant.call("property.list", "pattern", "**").ok().json().findValuesAsText("value"))
                .containsExactly("tenant");
        tenant.call("property.get", "path", MAIN + at("a")).refused(403, "forbidden");
        tenant.call("property.list", "pattern", MAIN + "**").refused(403, "forbidden");
        tenant.call("property.get", "path", "/pipeforce/nowhere/a").refused(403, "forbidden");
        tenant.call("property.get", "uuid", get("a").get("uuid").asText()).refused(404, "not_found");
        tenant.api().rest("GET", at("a"), null, "X-Namespace", "main").refused(403, "forbidden");
        tenant.api().get("/api/v3/events?pattern=" + MAIN + "**").refused(403, "forbidden");
        assertThat(api.rest("GET", at("a"), null, "X-Namespace", namespace).text())
                .isEqualTo("tenant");
        assertThat(value("a")).isEqualTo("main");
    }

    @Test
    void onlyAnEmptyNamespaceIsDeleted() {
        String namespace = newNamespace();
        String path = "/pipeforce/" + namespace + "/a";
        Member member = userIn(namespace);
        call("property.schema.put", "path", path);

        api.call("namespace.create", "name", namespace).refused(409, "already_exists");
        api.call("namespace.delete", "name", namespace).refused(400, "invalid_parameter", "the property 'a'");
        call("property.delete", "pattern", path);
        call("property.index.put", "pattern", path + "/*", "field", "city");
        api.call("namespace.delete", "name", namespace).refused(400, "invalid_parameter", "an index on 'a/*'");
        call("property.index.delete", "pattern", path + "/*", "field", "city");
        api.call("namespace.delete", "name", namespace).refused(400, "invalid_parameter", member.name());
        call("iam.user.delete", "name", member.name());
        call("namespace.delete", "name", namespace);

        assertThat(call("namespace.list").findValuesAsText("name"))
                .contains("main")
                .doesNotContain(namespace);
        api.call("property.schema.put", "path", path).refused(404, "not_found", namespace);
        api.call("namespace.delete", "name", namespace).refused(404, "not_found");
        api.call("namespace.delete", "name", "main").refused(400, "invalid_parameter");
    }

    @Test
    void whoeverGetsTheNameOfADeletedNamespaceFindsNothingOfIt() {
        String namespace = newNamespace();
        String path = "/pipeforce/" + namespace + "/a";
        call("property.schema.put", "path", path, "value", "former");
        call("property.delete", "pattern", path);
        api.get("/api/v3/command/secret.put?name=s&host=a.test&value=v", "X-Namespace", namespace)
                .ok();
        call("namespace.delete", "name", namespace);

        assertThat(call("namespace.create", "name", namespace).get("revision").asLong())
                .isEqualTo(2);
        Member next = userIn(namespace, wholeNamespace("read", "manage"));
        assertThat(next.call("property.history", "path", "a").text()).doesNotContain("former");
        assertThat(next.call("event.list", "after", 0).text()).doesNotContain("former");
        assertThat(api.get("/api/v3/command/secret.list", "X-Namespace", namespace)
                        .ok()
                        .json())
                .isEmpty();
        assertThat(next.call("property.schema.put", "path", "a")
                        .ok()
                        .json()
                        .get("revision")
                        .asLong())
                .isEqualTo(3);
    }

    @Test
    void theRunsAndKeptAnswersOfADeletedNamespaceGoWithIt() {
        String namespace = newNamespace();
        runOnce(namespace, """
                - property.schema.put:
                    path: f/listener
                    type: application/yaml; type=pipeline
                    value: "pipeline: [event.listen: {key: told}, log: {message: former}]"
                - property.schema.put:
                    path: f/job
                    type: application/yaml; type=pipeline
                    value: |
                      - job: {schedule: "* * * * * *"}
                      - assert: {true: false, onError: {action: RETRY, wait: 4m}}
                - event.send: {key: told}
                """, "once");
        eventually(List.of("done", "running"), () -> runStatuses(namespace));
        runOnce(namespace, "[property.delete: {pattern: f/*}]", "last");
        call("namespace.delete", "name", namespace);

        call("namespace.create", "name", namespace);

        assertThat(runStatuses(namespace)).isEmpty();
        assertThat(runOnce(namespace, "[body.set: {value: 7}]", "once").text()).isEqualTo("7");
    }

    /** Fails for a new table until it is settled what deleting a namespace does with its rows. */
    @Test
    void deletingANamespaceAccountsForEveryTable() {
        List<String> refuse = List.of("property", "field_index", "access_user");
        List<String> erased = List.of(
                "event",
                "logged_value",
                "listener",
                "listener_path",
                "run_queue",
                "run",
                "run_chain",
                "idempotency",
                "secret");
        List<String> swept = List.of("attachment", "attachment_chunk", "attachment_block");
        List<String> positions = List.of("log_segment", "relay", "dispatch");

        assertThat(pool.query("""
                                SELECT CAST(relname AS text) FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
                                WHERE attname = 'namespace' AND relkind IN ('r', 'p') AND NOT relispartition
                                    AND relnamespace = CAST(current_schema AS regnamespace)
                                """).executeAndAwait())
                .map(row -> row.getString(0))
                .containsExactlyInAnyOrderElementsOf(Iterables.concat(refuse, erased, swept, positions));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.b", "a/b", "#", "*", "", "é"})
    void aNameThatWouldMeanSomethingInAPathOrAddressIsRefused(String name) {
        api.call("namespace.create", "name", name).refused(400, "invalid_parameter");
    }

    @Test
    void anIdempotencyKeyServesAStoreInAnotherNamespace() {
        String location = "/pipeforce/" + newNamespace() + "/shop";
        String create = "/api/v3/command/datastore.create?type=json&id=s&location=" + location;

        assertThat(api.request("POST", create, null, "Idempotency-Key", dir)
                        .ok()
                        .json())
                .isEqualTo(api.request("POST", create, null, "Idempotency-Key", dir)
                        .ok()
                        .json());
    }

    @Test
    void anIdempotencyKeyOutlivesTheNamespaceThatItsRequestDeletes() {
        String name = newNamespace();
        String delete = "/api/v3/command/namespace.delete?name=" + name;

        assertThat(api.request("POST", delete, null, "Idempotency-Key", dir, "X-Namespace", name)
                        .ok()
                        .json())
                .isEqualTo(api.request("POST", delete, null, "Idempotency-Key", dir, "X-Namespace", name)
                        .ok()
                        .json());
    }

    private Reply runOnce(String namespace, String pipeline, String key) {
        return api.request("POST", "/api/v3/pipeline", pipeline, "X-Namespace", namespace, "Idempotency-Key", key)
                .ok();
    }

    private List<String> runStatuses(String namespace) {
        return call("pipeline.run.list", "pipeline", "/pipeforce/" + namespace + "/**")
                .findValuesAsText("status")
                .stream()
                .sorted()
                .toList();
    }
}
