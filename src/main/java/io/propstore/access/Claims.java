package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.PercentEscaper;
import io.propstore.problem.Problem;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a verified JWT says, in our words. Times are epoch milliseconds. */
record Claims(User user, long issued, long expires) {
    /** No local user's name has a colon. */
    private static final String PREFIX = "oidc:";

    private static final int LONGEST_NAME = 255;
    private static final Set<String> SCOPES = Set.of("scope", "scp");

    static Claims of(JsonNode claims, OidcSettings settings) {
        String name = text(claims, settings.nameClaim()).orElseThrow(() -> missing(settings.nameClaim()));
        String namespace = text(claims, settings.namespaceClaim())
                .or(settings::defaultNamespace)
                .orElseThrow(() -> missing(settings.namespaceClaim()));
        Set<String> roles = new HashSet<>(names(claims, settings.rolesClaim()));
        if (settings.adminRole().filter(roles::contains).isPresent()) {
            roles.add(Caller.ADMIN);
        } else {
            roles.remove(Caller.ADMIN);
        }
        String escaped = new PercentEscaper("-_.@+|:", false).escape(name);
        return new Claims(
                new User(PREFIX + escaped, namespace, roles, names(claims, settings.groupsClaim())),
                TimeUnit.SECONDS.toMillis(claims.path("iat").asLong()),
                TimeUnit.SECONDS.toMillis(claims.path("exp").asLong()));
    }

    private static Optional<String> text(JsonNode claims, String name) {
        return Optional.ofNullable(claim(claims, name).textValue()).filter(Claims::isName);
    }

    /** A string is one name, which may hold spaces. Only OAuth's scopes are a list in one string. */
    private static Set<String> names(JsonNode claims, String name) {
        JsonNode claim = claim(claims, name);
        Stream<String> names =
                claim.isArray() ? claim.valueStream().map(JsonNode::asText) : Stream.of(claim.asText(""));
        return (SCOPES.contains(name) ? names.flatMap(Splitter.on(' ')::splitToStream) : names)
                .filter(Claims::isName)
                .collect(Collectors.toSet());
    }

    /** A dot leads into an object or is part of a key, as in {@code kubernetes.io.namespace}. The longest key wins. */
    private static JsonNode claim(JsonNode claims, String name) {
        JsonNode found = claims.path(name);
        for (int dot = name.lastIndexOf('.'); dot > 0 && found.isMissingNode(); dot = name.lastIndexOf('.', dot - 1)) {
            JsonNode outer = claims.path(name.substring(0, dot));
            if (outer.isObject()) {
                found = claim(outer, name.substring(dot + 1));
            }
        }
        return found;
    }

    private static boolean isName(String text) {
        return !text.isBlank()
                && text.length() <= LONGEST_NAME
                && CharMatcher.javaIsoControl().matchesNoneOf(text)
                && UTF_8.newEncoder().canEncode(text);
    }

    private static Problem missing(String claim) {
        return Provider.refusal("it has no usable claim " + Problem.quote(claim));
    }
}
