package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a client shows to prove who it is.
 *
 * @param name the user that it claims to be, if it says so
 */
record Credentials(@Nullable String name, String token) {
    private static final String BEARER = "Bearer ";
    private static final String BASIC = "Basic ";

    /** Reads an {@code Authorization} header. */
    static Optional<Credentials> of(@Nullable String header) {
        if (header == null) {
            return Optional.empty();
        }
        return after(BEARER, header)
                .map(token -> new Credentials(null, token))
                .or(() -> after(BASIC, header).flatMap(Credentials::basic));
    }

    boolean fits(Caller caller) {
        return name == null || name.equals(caller.name());
    }

    @Override
    public String toString() {
        return "credentials of " + name;
    }

    private static Optional<String> after(String scheme, String header) {
        return header.regionMatches(true, 0, scheme, 0, scheme.length())
                ? Optional.of(header.substring(scheme.length()).strip())
                : Optional.empty();
    }

    private static Optional<Credentials> basic(String encoded) {
        try {
            String login = new String(Base64.getDecoder().decode(encoded), UTF_8);
            int colon = login.indexOf(':');
            return colon < 0
                    ? Optional.empty()
                    : Optional.of(new Credentials(login.substring(0, colon), login.substring(colon + 1)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
