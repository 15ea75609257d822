package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Keeps what only administrators may know, such as a new token, from those who can read the database. Its key is the
 * token of {@code admin}, which is not stored there.
 */
@Singleton
public class AdminSeal {
    private final Seal seal;
    private final HashFunction hmac;

    AdminSeal(@ConfigProperty(name = "propstore.admin-token") String adminToken) {
        this.seal = new Seal("seal " + adminToken);
        this.hmac = Hashing.hmacSha256(("digest " + adminToken).getBytes(UTF_8));
    }

    public String close(String text, String context) {
        return seal.close(text, context);
    }

    /** Returns nothing if the token of {@code admin} or the context has changed. */
    public Optional<String> open(String sealed, String context) {
        return seal.open(sealed, context);
    }

    /** Returns a hash function whose input cannot be guessed from its output without the key. */
    public HashFunction hashFunction() {
        return hmac;
    }
}
