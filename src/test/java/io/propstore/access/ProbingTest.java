package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether a write succeeds does not depend on what its caller may not read. */
@QuarkusTest
class ProbingTest extends AccessTest {
    private static final String SCHEMA = "application/json; type=schema";

    @ParameterizedTest
    @ValueSource(ints = {10, 100})
    void aStoredValueIsNeverCheckedForWhoMayNotReadIt(int maximum) {
        put("open/schema", Map.of(), "type", SCHEMA);
        long first =
                put("closed/a", 42, "schema", at("open/schema")).get("revision").asLong();
        put("closed/trashed", 42, "schema", at("open/schema"));
        call("property.delete", "path", at("closed/trashed"), "trashBin", true);
        Member member = user(everything("open/**"), allow("closed/**", "write", "manage"));
        Member byName = user(allow("**", "property.copy", "property.move", "property.rollback"));
        member.call("property.put", "path", at("open/schema"), "value", Map.of("maximum", maximum))
                .ok();

        assertThat(List.of(
                        member.call("property.schema.put", "path", at("closed/a"), "type", JSON + "; v=2"),
                        member.call("property.restore", "path", at("closed/trashed")),
                        member.call("property.lock.remove", "path", at("closed/trashed")),
                        update(member, Map.of("path", at("closed/a"), "type", "a/b+json", "schema", at("open/schema"))),
                        byName.call("property.copy", "path", at("closed/a"), "to", at("closed/b")),
                        byName.call("property.move", "path", at("closed/a"), "to", at("closed/b")),
                        byName.call("property.rollback", "path", at("closed/a"), "revision", first)))
                .allSatisfy(reply -> reply.refused(403, "forbidden", "'read'"));
    }

    @Test
    void whatIsSentIsCheckedAloneAndWhatNeedsNoCheckIsAllowed() {
        put("schema", Map.of(), "type", SCHEMA);
        put("a", 42, "schema", at("schema"), "defaultValue", 42);
        put("plain", 42);
        call("property.delete", "path", at("plain"), "trashBin", true);
        put("schema", Map.of("maximum", 10), "type", SCHEMA);
        Member member = user(allow("**", "write", "manage"));

        member.call("property.put", "path", at("a"), "value", 11).refused(400, "invalid_value", "The value");
        member.call("property.put", "path", at("a"), "value", 1).ok();
        put("schema", Map.of("minimum", 10), "type", SCHEMA);
        member.call("property.schema.put", "path", at("a"), "defaultValue", 9)
                .refused(400, "invalid_value", "The default value");
        member.call("property.schema.put", "path", at("a"), "defaultValue", 11).ok();
        member.call("property.schema.put", "path", at("a"), "schema", "").ok();
        member.call("property.restore", "path", at("plain")).ok();

        assertThat(List.of(value("a"), get("a").get("defaultValue").asText(), value("plain")))
                .containsExactly("1", "11", "42");
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 6})
    void aGuessAtAnAttributeIsAnsweredAlikeWhetherOrNotItIsRight(int guess) {
        put("a", "v", "tags", "pin:5", "defaultValue", "5", "timeToLive", 5);
        Member writer = user(allow("**", "write"));
        Member manager = user(allow("**", "manage"));

        for (String attribute : List.of("defaultValue", "timeToLive")) {
            writer.call("property.schema.put", "path", at("a"), attribute, guess)
                    .refused(403, "forbidden", "'manage'");
        }
        manager.call("property.schema.put", "path", at("a"), "tags", "pin:" + guess, "timeToLive", 7)
                .refused(403, "forbidden", "'write'");
        manager.call("property.schema.put", "path", at("a"), "defaultValue", guess)
                .ok();
    }

    @Test
    void whoMayReadNeedsNoRightForWhatStaysTheSame() {
        put("a", "v", "defaultValue", "5", "timeToLive", 5);

        user(allow("**", "read", "write"))
                .call("property.schema.put", "path", at("a"), "value", "w", "defaultValue", 5, "timeToLive", "5m")
                .ok();

        assertThat(value("a")).isEqualTo("w");
    }

    @Test
    void anImportTreatsAHiddenUuidLikeAnUnusedOne() {
        String own = put("open/gone", "v").get("uuid").asText();
        String hidden = put("closed/a", "v").get("uuid").asText();
        String hiddenAndGone = put("closed/gone", "v").get("uuid").asText();
        call("property.delete", "pattern", at("*/gone"));
        Member member = user(everything("open/**"));

        assertThat(List.of(own, hidden, hiddenAndGone, UUID.randomUUID().toString()))
                .map(uuid -> keeps(member, uuid))
                .containsExactly(true, false, false, false);
        assertThat(keeps(userIn(newNamespace(), wholeNamespace("read", "manage")), hidden))
                .isTrue();
    }

    @Test
    void aRefusedCreateNamesTheRightToCreateAndDoesNotTellWhetherThePathIsTaken() {
        put("taken", "v");
        Member reader = user(allow("**", "read"));

        for (String name : List.of("taken", "free")) {
            reader.api()
                    .rest("PUT", at(name), "v")
                    .refused(403, "forbidden", "'manage' on '" + MAIN + at(name) + "' to create");
        }
        reader.call("property.put", "path", at("taken"), "value", "w").refused(403, "forbidden", "'write'");
        reader.call("property.lock.put", "path", at("taken"), "type", "trash").refused(403, "forbidden", "'manage'");
        user(allow("**", "write")).api().rest("PUT", at("free"), "v").refused(403, "forbidden", "'manage'");
    }

    private boolean keeps(Member member, String uuid) {
        String path = at("open/" + uuid);
        update(member, Map.of("path", path, "uuid", uuid)).ok();
        return member.call("property.get", "path", path)
                .ok()
                .json()
                .get("uuid")
                .asText()
                .equals(uuid);
    }

    private static Reply update(Member member, Map<String, String> line) {
        return member.api().upload("property.import", List.of(line), JSON, "strategy", "update");
    }
}
