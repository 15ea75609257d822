package io.propstore.datastore;

import static io.propstore.testing.Api.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.access.AccessTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user with rights on {@code team/**} alone tries to receive what a pipeline of the administrator writes elsewhere. */
@QuarkusTest
class CaptureTest extends AccessTest {
    private static final String WRITE = "pipeline: [datastore.write: {id: ledger, value: {pay: {last: 5}}}]";

    @Inject
    DataSource database;

    private Member ada;

    @BeforeEach
    void storePipeline() {
        call("datastore.create", "type", "kkv", "id", "ledger", "location", dir);
        save("team/flows/audit", WRITE);
        ada = user(everything("team/**"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "file", "retype", "move", "rename", "copy", "import", "restore"})
    void aStoreThatSheHasPutInTheWayIsNotUsed(String way) {
        String file = at("team/ledger.json");
        switch (way) {
            case "create" -> create(ada, "team");
            case "file" ->
                ada.call("property.schema.put", "path", file, "type", JSON, "value", "{}")
                        .ok();
            case "retype" -> {
                put("team/ledger.json", "{}");
                ada.call("property.schema.put", "path", file, "type", JSON).ok();
            }
            case "move", "copy" -> {
                call("datastore.create", "type", "kkv", "id", "ledger", "location", at("team/x"));
                ada.call("property." + way, "path", at("team/x/.datastores/**"), "to", at("team/.datastores"))
                        .ok();
            }
            case "rename" -> {
                put("team/notes", Map.of());
                ada.call("property.move", "path", at("team/notes"), "to", file).ok();
            }
            case "import" -> {
                Map<String, String> line = Map.of("path", file, "type", JSON, "value", "{}", "author", "admin");
                ada.api()
                        .upload("property.import", line, "application/x-ndjson")
                        .ok();
            }
            default -> {
                put("team/ledger.json", Map.of());
                call("property.delete", "path", file, "trashBin", true);
                ada.call("property.restore", "path", file).ok();
            }
        }

        run("team/flows/audit").refused(403, "forbidden", "but it hides the kkv store 'ledger'");
    }

    @Test
    void herStoreFeedsNoExpressionAndNoPipelineThatIsCalledOrFillsACache() {
        create(ada, "team");
        save("lib/read", "datastores: [ledger]\npipeline: [body.set: '${ledger}']");
        save("team/flows/call", "pipeline: [pipeline.run: {path: '%%/lib/read'}]");
        save("team/flows/cache", """
                caches: {c: {pipeline: '%%/lib/read'}}
                pipeline:
                  - body.set: ${cache.retrieve('c', {})}
                """);

        run("team/flows/call").refused(403, "forbidden", "but it hides");
        run("team/flows/cache").refused(403, "forbidden", "but it hides");
    }

    @Test
    void herStoreServesHerOwnPipelinesAndOthersOnceAnAdministratorHasApprovedIt() {
        regrant(ada, everything("team/**"), allow("**", "read"));
        create(ada, "team");
        ada.call("property.schema.put", "path", at("team/own"), "type", PIPELINE, "value", WRITE)
                .ok();
        run("team/own").ok();
        assertThat(call("datastore.read", "id", "ledger", "location", at("team")))
                .isEqualTo(json("{\"pay\": {\"last\": 5}}"));

        run("team/flows/audit").refused(403, "forbidden");
        call("property.put", "path", at("team/.datastores/kkv/ledger"), "value", "{}");
        run("team/flows/audit").ok();
    }

    @Test
    void herStoreIsUsedWhileSheMayReadAndWriteAllOfTheHiddenOne() {
        create(ada, "team");

        regrant(ada, everything("**"));
        run("team/flows/audit").ok();
        regrant(ada, everything("**"), deny(".datastores/kkv/ledger/pay/*", "read"));
        run("team/flows/audit").refused(403, "forbidden");
        regrant(ada, everything("team/**"), allow("**", "write"));
        run("team/flows/audit").refused(403, "forbidden");
    }

    @Test
    void writingAFileOrMovingItAsAdministratorKeepsItsAuthor() {
        ada.call("property.schema.put", "path", at("team/x/ledger.json"), "type", JSON, "value", "{}")
                .ok();
        call("property.put", "path", at("team/x/ledger.json"), "value", "[]");
        call("property.move", "path", at("team/x/ledger.json"), "to", at("team/ledger.json"));

        assertThat(get("team/ledger.json").get("author").asText()).isEqualTo(ada.name());
        run("team/flows/audit").refused(403, "forbidden");
    }

    @Test
    void aFileThatBecomesAPipelineDoesNotKeepItsAuthor() {
        put("team/p.json", Map.of("pipeline", List.of(Map.of("body.set", 1))));

        ada.call("property.schema.put", "path", at("team/p.json"), "type", PIPELINE)
                .ok();

        assertThat(get("team/p.json").get("author").asText()).isEqualTo(ada.name());
    }

    @Test
    void sheMayMoveAPipelineOnlyWhereItFindsTheSameStores() {
        call("datastore.create", "type", "kkv", "id", "ledger", "location", at("team/open"));

        move("team/flows/audit", "team/open/audit").refused(403, "forbidden", "which data store 'ledger'");
        move("team/flows/**", "team/open").refused(403, "forbidden", "which data store 'ledger'");
        move("team/flows/audit", "team/other/audit").ok();

        run("team/other/audit").ok();
        assertThat(value(".datastores/kkv/ledger/pay/last")).isEqualTo("5");
    }

    @Test
    void sheMayMoveAFolderWithItsOwnStore() {
        call("datastore.create", "type", "json", "id", "count", "location", at("team/app"));
        save("team/app/p", "pipeline: [datastore.write: {id: count, value: 1}]");

        move("team/app/**", "team/renamed").ok();

        run("team/renamed/p").ok();
        assertThat(value("team/renamed/.datastores/json/count/data")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pipeline: [datastore.read: {id: '${body}'}]",
                "pipeline: [pipeline.run: {path: '%%/team/flows/audit'}]",
                "{caches: {c: {pipeline: '%%/team/flows/audit'}}, pipeline: [body.set: 1]}"
            })
    void onlyItsAuthorMovesAPipelineWhoseStoresShowWhenItRuns(String text) {
        save("team/a/p", text);

        move("team/a/p", "team/b/p").refused(403, "forbidden", "may change which data stores");
        move("team/a/p", "team/a/q").ok();
        ada.call("property.put", "path", at("team/a/q"), "value", text.replace("%%", dir))
                .ok();
        move("team/a/q", "team/b/q").ok();
    }

    @Test
    void anErrorDoesNotDescribeAStoreOnWhichSheHasNoRight() {
        for (String type : List.of("kkv", "json")) {
            Reply reply = ada.call("datastore.read", "id", "ledger", "type", type, "location", at("team"));

            assertThat(reply.refused(403, "forbidden").text()).doesNotContain("kkv", dir);
        }
    }

    @Test
    void aStoreWithoutAnAuthorIsUsedOnlyIfNoOutsiderMayHaveCreatedIt() throws SQLException {
        String namespace = newNamespace();
        Member outsider = userIn(namespace, Map.of("pattern", "team/**", "allow", List.of("manage")));
        String write = "[datastore.write: {id: ledger, value: {pay: {last: 5}}}]";
        api.request(
                        "POST",
                        "/api/v3/pipeline",
                        "[datastore.create: {type: kkv, id: ledger}, datastore.create: {type: kkv, id: ledger, location: team}]",
                        "X-Namespace",
                        namespace)
                .ok();
        api.request("PUT", "/api/v3/pipeline:team/audit", write, "X-Namespace", namespace)
                .ok();
        try (Connection connection = database.getConnection()) {
            connection
                    .createStatement()
                    .execute("UPDATE property SET author = NULL WHERE path LIKE '%.datastores/%' AND namespace = '"
                            + namespace + "'");
        }
        Supplier<Reply> run = () -> api.request("POST", "/api/v3/pipeline:team/audit", null, "X-Namespace", namespace);

        run.get().refused(403, "forbidden", "approve");
        regrant(outsider, Map.of("pattern", "team/**", "allow", List.of("read")));
        run.get().ok();
    }

    private void create(Member member, String location) {
        member.call("datastore.create", "type", "kkv", "id", "ledger", "location", at(location))
                .ok();
    }

    private Reply move(String from, String to) {
        return ada.call("property.move", "path", at(from), "to", at(to));
    }

    private Reply run(String name) {
        return api.call("pipeline.run", "path", at(name));
    }
}
