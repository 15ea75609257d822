package io.propstore.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells access tokens from the other JWTs that a provider signs with the same keys, often for the same audience. */
final class AccessTokens {
    /** What Keycloak writes into the claim {@code typ}, and Cognito into {@code token_use}. */
    private static final Set<String> OTHER_USES = Set.of("id", "serialized-id", "logout", "refresh", "offline");

    private AccessTokens() {}

    /**
     * Refuses a JWT that says it is for something else, or that is not valid without a proof of possession.
     *
     * @param mediaType the header {@code typ}
     */
    static void require(@Nullable String mediaType, JsonNode claims) {
        String type = Ascii.toLowerCase(Strings.nullToEmpty(mediaType)).replaceFirst("^application/", "");
        if (type.endsWith("+jwt") && !type.equals("at+jwt")) {
            throw notAnAccessToken("its type is " + Problem.quote(type));
        }
        for (String claim : List.of("typ", "token_use")) {
            String use = claims.path(claim).asText();
            if (OTHER_USES.contains(Ascii.toLowerCase(use))) {
                throw notAnAccessToken("its claim '" + claim + "' is " + Problem.quote(use));
            }
        }
        if (claims.path("events").isObject()) {
            throw notAnAccessToken("it reports 'events', as a logout token does");
        }
        if (claims.hasNonNull("cnf")) {
            throw Provider.refusal("its claim 'cnf' binds it to a key, and only bearer tokens are accepted");
        }
    }

    private static Problem notAnAccessToken(String sign) {
        return Provider.refusal(sign + ". Send an access token");
    }
}
