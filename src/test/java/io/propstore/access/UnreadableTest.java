package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Api;
import io.propstore.testing.EventStream;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The side ways on which something could reach a user who may not read it. */
@QuarkusTest
class UnreadableTest extends AccessTest {
    private static final String HIDDEN = "classified";
    private static final String SCHEMA = "application/json; type=schema";

    @Test
    void aWatchFollowsItsUsersRightsAndEndsWithItsToken() throws IOException {
        Member member = user(allow("open/**", "read"));
        try (EventStream watch = new EventStream(api.base(), member.token(), "pattern=" + at("**"));
                EventStream quiet = new EventStream(api.base(), member.token(), "pattern=" + at("nothing"))) {
            put("closed/a", "1");
            put("open/a", "1");
            assertThat(watch.next().at("/headers/path").asText()).endsWith("open/a");

            regrant(member, allow("closed/**", "read"));
            put("open/b", "1");
            put("closed/b", "1");
            assertThat(watch.next().at("/headers/path").asText()).endsWith("closed/b");

            call("iam.token.revoke", "id", member.tokenId());
            put("closed/c", "1");
            for (EventStream each : List.of(watch, quiet)) {
                assertThat(each.next().path("code").asText()).isEqualTo("unauthenticated");
                assertThat(each.next()).isNull();
            }
        }
    }

    @Test
    void thePastShowsOnlyWhatHappenedAtReadablePaths() {
        JsonNode first = put("closed/a", HIDDEN);
        String uuid = first.get("uuid").asText();
        put("closed/a", "harmless");
        call("property.move", "path", at("closed/a"), "to", at("open/a"));
        call("property.move", "path", at("open/a"), "to", at("closed/b"));
        put("closed/b", "harmless too");
        call("property.move", "path", at("closed/b"), "to", at("open/a"));
        Member member = user(everything("open/**"));

        Reply history =
                member.call("property.history", "uuid", uuid, "limit", 2).ok();
        assertThat(history.json().findValuesAsText("eventKey")).containsExactly("property.moved", "property.moved");
        assertThat(List.of(
                        member.call("property.history", "path", at("open/a")).ok(),
                        member.call("event.list", "pattern", at("**")).ok(),
                        member.call("property.get", "uuid", uuid, "revision", first.get("revision"))
                                .refused(404, "not_found"),
                        member.call("property.rollback", "path", at("open/a"), "revision", first.get("revision"))
                                .refused(404, "not_found")))
                .allSatisfy(reply -> assertThat(reply.text()).doesNotContain(HIDDEN, "closed"));
    }

    @Test
    void aUuidHasAHistoryOnlyForWhoMaySeePartOfIt() {
        String uuid = put("open/a", "1").get("uuid").asText();
        call("property.move", "path", at("open/a"), "to", at("closed/a"));
        put("closed/a", HIDDEN);

        assertThat(user(allow("open/**", "read"))
                        .call("property.history", "uuid", uuid)
                        .ok()
                        .json()
                        .findValuesAsText("eventKey"))
                .containsExactly("property.moved", "property.created");
        user(allow("other/**", "read")).call("property.history", "uuid", uuid).refused(404, "not_found");
    }

    @Test
    void anAttachmentIsReadWithItsPropertyAloneAndNotInheritedWithItsUuid() {
        String uuid = put("closed/a", "1").get("uuid").asText();
        api.upload("property.attachment.put", HIDDEN, "text/plain", "path", at("closed/a"), "name", "file")
                .ok();
        Member member = user(everything("open/**"), allow("closed/**", "write", "manage"));

        member.call("property.attachment.content", "path", at("closed/a"), "name", "file")
                .refused(403, "forbidden");
        member.call("property.move", "path", at("closed/a"), "to", at("open/a")).refused(403, "forbidden");
        member.call("property.delete", "path", at("closed/a")).ok();
        api.upload("property.import", List.of(Map.of("path", at("open/a"), "uuid", uuid)), JSON)
                .ok();

        assertThat(get("open/a").get("uuid").asText()).isEqualTo(uuid);
        assertThat(member.call("property.attachment.list", "path", at("open/a"))
                        .ok()
                        .json())
                .isEmpty();
    }

    @Test
    void aRunIsListedByItsEventAndItsLogShownByAllThatItRead() {
        put("closed/value", HIDDEN);
        save("open/p", """
                - event.listen: {key: property.created, path: "%%/*/in/*"}
                - property.value.get: {path: "${body.target.value}"}
                - log: {message: "Read ${body}"}
                """);
        put("open/value", "harmless");
        put("open/in/1", at("open/value"));
        put("open/in/2", at("closed/value"));
        put("closed/in/3", at("open/value"));
        eventually(
                3,
                () -> call("pipeline.run.list", "pipeline", at("**"), "status", "done")
                        .size());
        Member member = user(allow("open/**", "read"));

        JsonNode runs = member.call("pipeline.run.list", "pipeline", at("**"), "limit", 2)
                .ok()
                .json();
        assertThat(runs.findValuesAsText("id"))
                .map(id -> member.call("pipeline.run.get", "id", id).ok().json().findValuesAsText("message"))
                .containsExactly(List.of(), List.of("Read harmless"));
    }

    @Test
    void aNewTypeDoesNotMakeAnErrorQuoteTheValue() {
        put("a", HIDDEN + ": 1");
        put("b", Map.of("type", HIDDEN));
        Member manager = user(allow("**", "write", "manage"));
        Member byName = user(allow("**", "property.schema.put"));

        for (Map.Entry<String, String> change :
                List.of(Map.entry("a", JSON), Map.entry("a", PIPELINE), Map.entry("b", SCHEMA))) {
            Object[] parameters = {"path", at(change.getKey()), "type", change.getValue()};
            assertThat(api.call("property.schema.put", parameters).text()).doesNotContain("needs the right");
            assertThat(List.of(manager, byName))
                    .map(member -> member.call("property.schema.put", parameters))
                    .allSatisfy(reply -> assertThat(reply.toString())
                            .startsWith("403")
                            .contains("needs the right 'read'")
                            .doesNotContain(HIDDEN));
        }
    }

    @Test
    void aValueCannotBeProbedWithSchemas() {
        put("closed/a", Map.of(HIDDEN, 1));
        put("closed/b", "{}", "type", JSON, "defaultValue", Map.of(HIDDEN, 1));
        put("open/schema", Map.of("additionalProperties", false), "type", SCHEMA);
        Member member = user(everything("open/**"), allow("closed/**", "write", "manage"));
        String schema = at("open/schema");

        member.call("property.schema.put", "path", at("closed/a"), "schema", schema)
                .refused(403, "forbidden", "'read'");
        member.call("property.schema.put", "path", at("closed/b"), "schema", schema, "value", "{}")
                .refused(403, "forbidden", "'read'");
        member.call("property.schema.put", "path", at("closed/a"), "schema", schema, "value", Map.of("mine", 1))
                .refused(400, "invalid_value", "mine");
    }

    @Test
    void aLockedPairDoesNotTellItsKeys() {
        call("datastore.create", "type", "kkv", "id", "s", "location", dir);
        call("datastore.write", "id", "s", "location", dir, "value", Map.of("a", Map.of(HIDDEN, 1)));
        call("property.lock.put", "path", at(names("**/" + HIDDEN).get(0)));
        Member blind = user(allow("**", "write", "manage"));

        for (String command : List.of("datastore.clear", "datastore.delete")) {
            user(everything("**")).call(command, "id", "s", "location", dir).refused(423, "locked", HIDDEN);
            assertThat(blind.call(command, "id", "s", "location", dir)
                            .refused(423, "locked")
                            .text())
                    .doesNotContain(HIDDEN);
        }
    }

    @Test
    void aConditionOnAWriteTakesTheRightsOfThatWriteAlone() {
        put("a", "1");
        Api writer = user(allow("**", "write")).api();
        Api byName = user(allow("**", "property.schema.put", "property.delete")).api();
        Api stranger = user().api();

        writer.rest("PUT", at("a"), "2", "If-Match", "*").ok();
        writer.rest("PUT", at("a"), "3", "If-Match", "\"0\", \"-1\"").refused(412, "revision_mismatch");
        stranger.rest("PUT", at("a"), "3", "If-Match", "*").refused(403, "forbidden");
        stranger.rest("PUT", at("free"), "3", "If-Match", "*").refused(403, "forbidden");
        stranger.rest("PUT", "/pipeforce/nowhere/a", "3", "If-Match", "*").refused(403, "forbidden");
        assertThat(value("a")).isEqualTo("2");
        byName.request("PUT", "/api/v3/pipeline:" + at("a"), "pipeline: []", "If-Match", "*")
                .ok();
        assertThat(byName.rest("DELETE", at("a"), null, "If-Match", "*").status())
                .isEqualTo(204);
    }

    @Test
    void aMoveOrImportTellsNothingOfAPathWithoutARight() {
        put("open/a", "1");
        put("closed/taken", HIDDEN);
        Member member = user(everything("open/**"));

        for (String path : List.of(at("closed/taken"), at("closed/free"))) {
            member.call("property.move", "path", at("open/a"), "to", path).refused(403, "forbidden");
            member.call("property.copy", "path", path, "to", at("open/b")).refused(403, "forbidden");
            for (Map<String, String> entry :
                    List.of(Map.of("path", path), Map.of("path", at("open/b"), "schema", path))) {
                member.api()
                        .upload("property.import", List.of(entry), JSON, "strategy", "rollback")
                        .refused(403, "forbidden");
            }
        }
    }
}
