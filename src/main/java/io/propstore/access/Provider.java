package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.Objects;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwt.consumer.ErrorCodes;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumer;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.jwt.consumer.JwtContext;
import org.jose4j.keys.resolvers.JwksVerificationKeyResolver;
import org.jose4j.lang.JoseException;
import org.jose4j.lang.UnresolvableKeyException;
import org.jspecify.annotations.Nullable;

/** Verifies JWTs with the keys that the OIDC provider publishes. */
final class Provider {
    static final int CLOCK_SKEW_SECONDS = 5;

    /** No shared-secret algorithm, for which the public key would do as the secret, and not "none". */
    private static final String[] ALGORITHMS = {
        "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"
    };

    private static final Duration KEYS_LAST = Duration.ofMinutes(5);
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int OK = 200;

    private final String issuer;
    private final String audience;
    private final HttpClient client;

    /** However many tokens name unknown keys, the provider is asked once in a while. */
    private final Uni<JwtConsumer> latest =
            Uni.createFrom().deferred(this::fetch).memoize().forFixedDuration(BETWEEN_FETCHES);

    private volatile @Nullable JwtConsumer known;
    private volatile long fetched;

    Provider(Vertx vertx, String issuer, String audience) {
        this.issuer = issuer;
        this.audience = audience;
        this.client = vertx.createHttpClient();
    }

    static Problem refusal(String cause) {
        return ErrorCode.UNAUTHENTICATED.problem("The JWT is refused: " + cause + ".");
    }

    /** The claims of an access token that the provider signed for us and that is valid now. */
    Uni<JsonNode> verify(String token) {
        JwtConsumer present = known;
        Uni<JwtConsumer> consumer = present == null ? latest : Unis.of(present);
        if (present != null && System.nanoTime() - fetched > KEYS_LAST.toNanos()) {
            consumer = latest.onFailure().recoverWithItem(present);
        }
        return consumer.chain(keys -> claims(keys, token))
                .onFailure(failure -> Throwables.getRootCause(failure) instanceof UnresolvableKeyException)
                .recoverWithUni(() -> latest.chain(keys -> claims(keys, token)))
                .onFailure(InvalidJwtException.class)
                .transform(invalid -> refusal(cause(invalid)));
    }

    private static Uni<JsonNode> claims(JwtConsumer consumer, String token) {
        try {
            JwtContext jwt = consumer.process(token);
            JsonNode claims = Json.parse(jwt.getJwtClaims().getRawJson());
            AccessTokens.require(
                    Objects.toString(jwt.getJoseObjects().getFirst().getObjectHeader("typ"), null), claims);
            return Unis.of(claims);
        } catch (InvalidJwtException e) {
            return Uni.createFrom().failure(e);
        }
    }

    private static String cause(InvalidJwtException invalid) {
        return switch (invalid.getErrorDetails().get(0).getErrorCode()) {
            case ErrorCodes.EXPIRED -> "it has expired";
            case ErrorCodes.NOT_YET_VALID, ErrorCodes.ISSUED_AT_INVALID_FUTURE -> "it is not valid yet";
            case ErrorCodes.EXPIRATION_MISSING, ErrorCodes.ISSUED_AT_MISSING -> "it lacks 'exp' or 'iat'";
            case ErrorCodes.AUDIENCE_INVALID, ErrorCodes.AUDIENCE_MISSING -> "it is for another audience";
            case ErrorCodes.ISSUER_INVALID, ErrorCodes.ISSUER_MISSING -> "it is from another issuer";
            default -> "it is malformed, or not signed with one of the provider's keys";
        };
    }

    private Uni<JwtConsumer> fetch() {
        fetched = System.nanoTime();
        return get(CharMatcher.is('/').trimTrailingFrom(issuer) + "/.well-known/openid-configuration")
                .chain(discovery -> get(Json.parse(discovery).path("jwks_uri").asText()))
                .map(this::consumer)
                .invoke(consumer -> known = consumer)
                .ifNoItem()
                .after(PATIENCE)
                .fail()
                .onFailure()
                .transform(failure -> {
                    Log.warnf("Could not fetch the keys of %s: %s", issuer, failure);
                    return ErrorCode.UNAVAILABLE.problem("The OIDC provider's keys could not be fetched.");
                });
    }

    private Uni<String> get(String url) {
        RequestOptions options =
                new RequestOptions().setAbsoluteURI(requireProtected(url)).setTimeout(PATIENCE.toMillis());
        return Uni.createFrom()
                .completionStage(() -> client.request(options)
                        .compose(request -> request.send()
                                .compose(response -> response.body().map(body -> {
                                    if (response.statusCode() != OK) {
                                        throw new IllegalStateException(url + " answered " + response.statusCode());
                                    }
                                    return body.toString(UTF_8);
                                })))
                        .toCompletionStage());
    }

    /** Whoever could change the keys on their way could log in as anyone. */
    static String requireProtected(String url) {
        if (!url.matches("https://.+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?(/.*)?")) {
            throw new IllegalArgumentException(
                    "The OIDC provider's address " + Problem.quote(url) + " must use https, unless it is on loopback");
        }
        return url;
    }

    private JwtConsumer consumer(String keySet) {
        try {
            JwksVerificationKeyResolver keys =
                    new JwksVerificationKeyResolver(new JsonWebKeySet(keySet).getJsonWebKeys());
            keys.setDisambiguateWithVerifySignature(true);
            return new JwtConsumerBuilder()
                    .setVerificationKeyResolver(keys)
                    .setJwsAlgorithmConstraints(AlgorithmConstraints.ConstraintType.PERMIT, ALGORITHMS)
                    .setExpectedIssuer(issuer)
                    .setExpectedAudience(audience)
                    .setRequireExpirationTime()
                    .setRequireIssuedAt()
                    .setAllowedClockSkewInSeconds(CLOCK_SKEW_SECONDS)
                    .build();
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }
}
