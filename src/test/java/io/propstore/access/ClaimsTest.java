package io.propstore.access;

import static io.propstore.testing.Api.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimsTest {
    @Test
    void aStringIsOneName() {
        User user = user("""
                {"roles": "helpdesk admin assistant", "groups": "Domain Users, Oslo"}""", "roles-claim", "roles");

        assertThat(user.roles()).containsExactly("helpdesk admin assistant");
        assertThat(user.groups()).containsExactly("Domain Users, Oslo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"scope", "scp"})
    void scopesAreSplitAtSpaces(String claim) {
        assertThat(user("{\"" + claim + "\": \"openid  a,admin editor\"}", "roles-claim", claim)
                        .roles())
                .containsExactly("a,admin", "editor", "openid");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kubernetes.io.namespace       | {"kubernetes.io": {"namespace": "shop"}}
            kubernetes.io.pod.name        | {"kubernetes.io": {"pod": {"name": "shop"}}}
            access.app.example.com.tenant | {"access": {"app.example.com": {"tenant": "shop"}}}
            https://example.com/tenant    | {"https://example.com/tenant": "shop"}
            a.b.c                         | {"a.b": {}, "a": {"b": {"c": "shop"}}}
            """)
    void aDotInAClaimsNameLeadsIntoAnObjectOrIsPartOfAKey(String name, String claims) {
        assertThat(user(claims, "namespace-claim", name).namespace()).isEqualTo("shop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            JWT                    | {"typ": "ID"}                  | is 'ID'
            JWT                    | {"typ": "Refresh"}             | access token
            JWT                    | {"token_use": "id"}            | access token
            application/Logout+JWT | {}                             | logout+jwt
                                   | {"events": {"logout": {}}}     | logout token
            at+jwt                 | {"cnf": {"jkt": "thumbprint"}} | only bearer tokens
            """)
    void onlyABearerAccessTokenIsAccepted(String type, String claims, String cause) {
        assertThatThrownBy(() -> AccessTokens.require(type, json(claims))).hasMessageContaining(cause);
        assertThatCode(() -> AccessTokens.require("application/at+jwt", json("{\"typ\": \"Bearer\"}")))
                .doesNotThrowAnyException();
    }

    private static User user(String claims, String setting, String value) {
        OidcSettings settings = new SmallRyeConfigBuilder()
                .withMapping(OidcSettings.class)
                .withSources(new PropertiesConfigSource(
                        Map.of(
                                "propstore.oidc.admin-role",
                                "admin",
                                "propstore.oidc.authors-last",
                                "P30D",
                                "propstore.oidc.default-namespace",
                                "main",
                                "propstore.oidc." + setting,
                                value),
                        "test",
                        100))
                .build()
                .getConfigMapping(OidcSettings.class);
        return Claims.of(((ObjectNode) json(claims)).put("sub", "ada"), settings)
                .user();
    }
}
