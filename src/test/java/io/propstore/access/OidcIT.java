package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Api;
import io.propstore.testing.Reply;
import io.propstore.testing.Service;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jose4j.jwk.PublicJsonWebKey;
import org.jose4j.keys.HmacKey;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OidcIT extends AccessTest {
    @AutoClose
    private final MockProvider provider = new MockProvider();

    @AutoClose
    private final Service service = new Service();

    @BeforeAll
    void start() {
        service.env("PROPSTORE_OIDC_ISSUER", provider.issuer())
                .env("PROPSTORE_OIDC_AUDIENCE", MockProvider.AUDIENCE)
                .env("PROPSTORE_OIDC_ROLES_CLAIM", "realm.roles")
                .env("PROPSTORE_OIDC_ADMIN_ROLE", "operator")
                .start();
    }

    @Override
    protected Api connect() {
        return service.admin();
    }

    @Test
    void claimsGiveNamespaceRolesAndGroups() {
        String namespace = newNamespace();
        String role = user(everything("**")).name();
        Api client = api.withToken(
                provider.jwt("sub", dir, "namespace", namespace, "realm", roles(role), "groups", List.of("a", "b")));

        assertThat(client.call("iam.whoami").ok().json()).isEqualTo(Api.json("""
                {"name": "oidc:%s", "namespace": "%s", "roles": ["%s"], "groups": ["a", "b"], "administrator": false}
                """.formatted(dir, namespace, role)));
        client.call("property.schema.put", "path", at("a")).ok();
        client.call("property.schema.put", "path", "elsewhere").refused(403, "forbidden");
        client.call("property.get", "path", MAIN + at("a")).refused(403, "forbidden");
    }

    @Test
    void aJwtIsNoLocalUserAndNoAdministratorByChance() {
        JsonNode identity = whoAmI(provider.jwt("sub", "admin", "realm", roles("admin")))
                .ok()
                .json();

        assertThat(identity.get("name").asText()).isEqualTo("oidc:admin");
        assertThat(identity.get("administrator").asBoolean()).isFalse();
        assertThat(whoAmI(provider.jwt("sub", "x,admin#1"))
                        .ok()
                        .json()
                        .get("name")
                        .asText())
                .isEqualTo("oidc:x%2Cadmin%231");
        api.call("iam.token.create", "user", "oidc:admin").refused(400, "invalid_parameter");
        api.withToken(provider.jwt("sub", dir, "realm", roles("operator")))
                .call("iam.user.list")
                .ok();
    }

    @Test
    void aJwtWithAWrongClaimIsRefusedAndTheCauseNamed() {
        long now = Instant.now().getEpochSecond();

        whoAmI(provider.jwt("iss", "https://other.test")).refused(401, "unauthenticated", "another issuer");
        whoAmI(provider.jwt("aud", "other")).refused(401, "unauthenticated", "another audience");
        whoAmI(provider.jwt("aud", null)).refused(401, "unauthenticated", "another audience");
        whoAmI(provider.jwt("iat", now - 120, "exp", now - 60)).refused(401, "unauthenticated", "expired");
        whoAmI(provider.jwt("exp", null)).refused(401, "unauthenticated", "'exp'");
        whoAmI(provider.jwt("nbf", now + 60)).refused(401, "unauthenticated", "not valid yet");
        whoAmI(provider.jwt("sub", null)).refused(401, "unauthenticated", "'sub'");
        whoAmI(provider.jwt("namespace", null)).refused(401, "unauthenticated", "'namespace'");
        whoAmI(provider.jwt("sub", dir, "namespace", "nowhere")).refused(404, "not_found", "nowhere");
    }

    @Test
    void onlyTheProvidersSignatureCounts() {
        String keyId = provider.key().getKeyId();
        HmacKey publicKeyAsSecret = new HmacKey(provider.key().getPublicKey().getEncoded());

        for (String token : List.of(
                provider.signed("RS256", keyId, MockProvider.newKey().getPrivateKey()),
                provider.signed("HS256", keyId, publicKeyAsSecret),
                provider.signed("none", keyId, null),
                "a.b.c",
                "a.b.c.d.e",
                ".")) {
            whoAmI(token).refused(401, "unauthenticated");
        }
    }

    @Test
    void aNewKeyIsFetchedButNotOnceForEachUnknownOne() {
        whoAmI(provider.jwt()).ok();
        int before = provider.keyRequests();
        PublicJsonWebKey unknown = MockProvider.newKey();
        String token = provider.signed("RS256", unknown.getKeyId(), unknown.getPrivateKey());
        IntStream.range(0, 50).forEach(each -> whoAmI(token).refused(401, "unauthenticated"));
        assertThat(provider.keyRequests() - before).isLessThan(25);

        provider.rotateKey();
        eventually(200, () -> whoAmI(provider.jwt()).status());
    }

    @Test
    void deletingTheUserEndsTheJwtsIssuedSoFar() {
        String token = provider.jwt("sub", dir);
        whoAmI(token).ok();
        call("iam.user.delete", "name", "oidc:" + dir);

        whoAmI(token).refused(401, "unauthenticated", "deleted");
        eventually(200, () -> whoAmI(provider.jwt("sub", dir)).status());
        whoAmI(token).refused(401, "unauthenticated", "deleted");
    }

    private Reply whoAmI(String token) {
        return api.withToken(token).call("iam.whoami");
    }

    private static Map<String, Object> roles(String... names) {
        return Map.of("roles", List.of(names));
    }
}
