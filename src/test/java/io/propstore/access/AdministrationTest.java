package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes of an administrator that would give a user too much. */
@QuarkusTest
class AdministrationTest extends AccessTest {
    @ParameterizedTest
    @ValueSource(strings = {"a/** ", " a/**", "a/ **", "a /**", "a/**\u00A0", "a/b\u200B"})
    void aPatternWithAStraySpaceIsRefused(String pattern) {
        putDenial(pattern).refused(400, "invalid_parameter", "has a space");
    }

    @Test
    void aPatternMayHoldSpacesAndCommasButNotASecondPattern() {
        putDenial("annual report/Doe, Jane *.txt").ok();

        putDenial("a/**,b/**").refused(400, "invalid_parameter", "several patterns");
        putDenial("a/** b/**").refused(400, "invalid_parameter", "several patterns");
    }

    @Test
    void anEditOfAUserFromAnOldListIsRefused() {
        long first = call("iam.user.put", "name", dir, "roles", "admin", "ifRevision", 0)
                .get("revision")
                .asLong();
        api.call("iam.user.put", "name", dir, "ifRevision", 0).refused(412, "revision_mismatch", "already exists");
        assertThat(listed("iam.user.list").get("revision").asLong()).isEqualTo(first);

        long second = call("iam.user.put", "name", dir, "ifRevision", first)
                .get("revision")
                .asLong();
        api.call("iam.user.put", "name", dir, "roles", "admin", "ifRevision", first)
                .refused(412, "revision_mismatch", "has changed");
        assertThat(listed("iam.user.list").get("roles")).isEmpty();

        call("iam.user.delete", "name", dir);
        api.call("iam.user.put", "name", dir, "ifRevision", second).refused(412, "revision_mismatch", "does not exist");
    }

    @Test
    void anEditOfARoleFromAnOldListIsRefused() {
        long first = putRole(0).ok().json().get("revision").asLong();
        assertThat(listed("iam.role.list").get("revision").asLong()).isEqualTo(first);

        long second = putRole(first).ok().json().get("revision").asLong();
        putRole(first).refused(412, "revision_mismatch", "has changed");

        call("iam.role.delete", "name", dir);
        putRole(second).refused(412, "revision_mismatch", "does not exist");
        putRole(0).ok();
    }

    private Reply putDenial(String pattern) {
        return api.call("iam.role.put", "name", dir, "grants", List.of(Map.of("pattern", pattern, "deny", "read")));
    }

    private Reply putRole(long ifRevision) {
        return api.call("iam.role.put", "name", dir, "grants", List.of(allow("**", "read")), "ifRevision", ifRevision);
    }

    private JsonNode listed(String command) {
        return call(command)
                .valueStream()
                .filter(each -> each.get("name").asText().equals(dir))
                .findAny()
                .orElseThrow();
    }
}
