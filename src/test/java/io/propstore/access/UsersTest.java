package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.path.PropertyPath;
import io.propstore.testing.Api;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Inject;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class UsersTest extends AccessTest {
    @Inject
    Users users;

    @Inject
    Pool pool;

    @Test
    void aTokenWorksAsBearerAndAsBasicWithItsOwnName() {
        Member member = user();
        call("iam.user.put", "name", member.name(), "roles", member.name(), "groups", "b, a");

        assertThat(member.call("iam.whoami").ok().json()).isEqualTo(Api.json("""
                {"name": "%1$s", "namespace": "main", "roles": ["%1$s"], "groups": ["a", "b"], "administrator": false}
                """.formatted(member.name())));
        whoAmI(basic(member.name() + ":" + member.token())).ok();
        whoAmI(basic("admin:" + Api.ADMIN_TOKEN)).ok();
        for (String header : List.of(
                basic("admin:" + member.token()),
                basic(member.name() + ":" + Api.ADMIN_TOKEN),
                basic(member.token()),
                "Basic !",
                "Bearer " + member.token() + "0",
                "Bearer pst_999999999_" + "0".repeat(64),
                "Bearer a.b.c",
                member.token())) {
            assertThat(whoAmI(header).refused(401, "unauthenticated").header("WWW-Authenticate"))
                    .isEqualTo("Bearer");
        }
    }

    @Test
    void aTokenIsNeitherStoredNorShownAgain() {
        Member member = user();
        String random = member.token().substring(member.token().lastIndexOf('_') + 1);

        assertThat(call("iam.token.list", "user", member.name()).toString())
                .contains(member.tokenId())
                .doesNotContain(random);
        assertThat(sql("SELECT string_agg(t::text, '') FROM access_token t"))
                .contains(member.tokenId())
                .doesNotContain(random);
    }

    @Test
    void aTokenEndsWhenItIsRevokedOrItsTimeIsOverOrItsUserIsDeleted() {
        Member revoked = user();
        Member brief = logIn(revoked.name(), "ttl", "300ms");
        Member lasting = logIn(revoked.name(), "ttl", "1h");

        call("iam.token.revoke", "id", revoked.tokenId());
        revoked.call("iam.whoami").refused(401, "unauthenticated");
        api.call("iam.token.revoke", "id", revoked.tokenId()).refused(404, "not_found");
        eventually(401, () -> brief.call("iam.whoami").status());
        lasting.call("iam.whoami").ok();
        JsonNode listed = call("iam.token.list", "user", revoked.name());
        assertThat(listed.findValuesAsText("id")).containsExactly(lasting.tokenId());
        assertThat(listed.at("/0/expires").asLong() - listed.at("/0/created").asLong())
                .isEqualTo(3_600_000);

        call("iam.user.delete", "name", revoked.name());
        call("iam.user.put", "name", revoked.name());
        lasting.call("iam.whoami").refused(401, "unauthenticated");
    }

    @Test
    void changedRightsHoldFromTheNextRequestOn() {
        put("a", "1");
        Member member = user(allow("**", "read"));
        member.call("property.get", "path", at("a")).ok();

        regrant(member, allow("**", "read"), deny("a", "read"));
        member.call("property.get", "path", at("a")).refused(403, "forbidden");

        call("iam.role.delete", "name", member.name());
        regrant(member, allow("**", "read"));
        member.call("property.get", "path", at("a")).refused(403, "forbidden");
    }

    @Test
    void aChangeByAnotherReplicaIsFollowed() {
        Member member = user();
        sql("""
                WITH next AS (UPDATE access_version SET version = version + 1 RETURNING version)
                UPDATE access_token SET revoked = true, version = next.version FROM next WHERE id = '%s' RETURNING 'done'
                """.formatted(member.tokenId()));

        eventually(401, () -> member.call("iam.whoami").status());
    }

    @Test
    void anAliasAndAWildcardInAGrantStandForTheirCommands() {
        JsonNode role = call(
                "iam.role.put", "name", newName(), "grants", List.of(allow("**", "property.lock.create", "event.*")));

        assertThat(role.at("/grants/0/allow").valueStream().map(JsonNode::asText))
                .contains("property.lock.put", "event.send", "event.list")
                .doesNotContain("property.lock.create");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"pattern": "a", "deny": ["raed"]}]          | Did you mean 'read'?
            [{"pattern": "a", "deny": ["property.delte"]}] | Did you mean 'property.delete'?
            [{"pattern": "a", "denny": ["read"]}]         | Did you mean 'deny'?
            [{"pattern": "a", "allow": ["iam.user.put"]}] | administrators alone
            [{"pattern": "a"}]                            | needs 'allow' or 'deny'
            [{"allow": ["read"]}]                         | 'pattern'
            ["read"]                                      | 'pattern'
            {"pattern": "a", "allow": ["read"]}           | must be a list
            null                                          | must be a list
            """)
    void aMistakeInAGrantIsNamed(String grants, String naming) {
        api.call("iam.role.put", "name", newName(), "grants", grants).refused(400, "invalid_parameter", naming);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "system", "System", "admin", "oidc:ada", "ada#2", "", "a b", "a\0"})
    void namesThatCouldBeTakenForOthersAreRefused(String name) {
        api.call("iam.user.put", "name", name).refused(400, "invalid_parameter");
    }

    @Test
    void whatIsNamedMustExist() {
        String role = user().name();
        api.call("iam.user.put", "name", newName(), "roles", role + "x").refused(404, "not_found", "'" + role + "'?");
        api.call("iam.user.put", "name", newName(), "namespace", "nowhere").refused(404, "not_found", "nowhere");
        api.call("iam.token.create", "user", newName()).refused(404, "not_found");
        api.call("iam.user.delete", "name", newName()).refused(404, "not_found");
        api.call("iam.role.delete", "name", newName()).refused(404, "not_found");
        api.call("iam.token.create", "user", role, "ttl", "0").refused(400, "invalid_parameter", "ttl");
    }

    @Test
    void aUserStaysInItsNamespaceWhenOnlyItsRolesChange() {
        String namespace = newNamespace();
        Member member = userIn(namespace);

        assertThat(call("iam.user.put", "name", member.name()).get("namespace").asText())
                .isEqualTo(namespace);
    }

    @Test
    void theRoleAdminMakesAnAdministrator() {
        Member member = user();
        call("iam.user.put", "name", member.name(), "roles", "admin");

        assertThat(member.call("iam.user.list").ok().json().findValuesAsText("name"))
                .contains("admin", member.name());
    }

    @Test
    void severalAuthorsHaveOnlyTheRightsThatAllHave() {
        Member first = user(allow("a", "read"), allow("b", "read"));
        Member second = user(allow("b", "read"), allow("c", "read"));
        String signature = first.name() + "," + second.name();

        assertThat(readable(signature, "main")).containsExactly("b");
        assertThat(readable(signature, newNamespace())).isEmpty();
        assertThat(users.author(signature, "main").await().indefinitely().signature())
                .isEqualTo(signature);
        call("iam.user.delete", "name", second.name());
        assertThat(readable(signature, "main")).isEmpty();
    }

    @Test
    void aNewUserInheritsNothingFromADeletedNamesake() {
        Member former = user(allow("a", "read", "event.send"));
        long sent = former.call("event.send", "key", "private")
                .ok()
                .json()
                .get("revision")
                .asLong();
        assertThat(former.call("event.list", "after", sent - 1).ok().json()).hasSize(1);
        call("iam.user.delete", "name", former.name());
        call("iam.user.put", "name", former.name(), "roles", former.name());
        Member next = logIn(former.name());
        String signature = users.logIn(next.name(), next.token()).orElseThrow().signature();

        assertThat(readable(former.name(), "main")).isEmpty();
        assertThat(readable(signature, "main")).containsExactly("a");
        assertThat(next.call("event.list", "after", sent - 1).ok().json()).isEmpty();
    }

    private List<String> readable(String signature, String namespace) {
        Caller author = users.author(signature, namespace).await().indefinitely();
        return Stream.of("a", "b", "c")
                .filter(name -> author.may(Right.READ, new PropertyPath(namespace, at(name))))
                .toList();
    }

    private String sql(String statement) {
        return pool.query(statement).executeAndAwait().iterator().next().getString(0);
    }

    private Reply whoAmI(String authorization) {
        return api.get("/api/v3/command/iam.whoami", "Authorization", authorization);
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }
}
