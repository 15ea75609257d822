package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.propstore.database.Database;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * The secrets of each namespace. A value leaves only as a header for its own host. It is sealed together with that
 * host, so that not even a change to the database sends it elsewhere.
 */
@Singleton
public class Secrets {
    private static final Pattern VALUE = Pattern.compile("[\\x20-\\x7e]{1,8192}");

    /** A request header, whose value must reach no log, error or result. */
    public record Header(String name, String value, boolean needsTls) {
        private static final String MASK = "(secret)";

        /** A shorter part of the value is too likely to occur by chance. */
        private static final int SHORTEST_CREDENTIAL = 8;

        /** Fails as {@code forbidden} if the secret would cross a network unencrypted against its setting. */
        public void requireTransport(boolean tls) {
            if (needsTls && !tls) {
                throw ErrorCode.FORBIDDEN.problem("This secret is sent over https only. An administrator can allow"
                        + " plain http by putting it again with 'http://' before its host.");
            }
        }

        /** The text without the value or the credential after its scheme, be they plain, in JSON or in a URL. */
        public String maskIn(String text) {
            String credential = value.substring(value.indexOf(' ') + 1).strip();
            String spellings = (credential.length() < SHORTEST_CREDENTIAL
                            ? Stream.of(value)
                            : Stream.of(value, credential))
                    .flatMap(Header::spellings)
                    .distinct()
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|"));
            return text.replaceAll(spellings, MASK);
        }

        private static Stream<String> spellings(String text) {
            String json = new String(JsonStringEncoder.getInstance().quoteAsString(text));
            String form = URLEncoder.encode(text, UTF_8);
            return Stream.of(text, json, json.replace("/", "\\/"), form, form.replace("+", "%20"));
        }

        @Override
        public String toString() {
            return name + ": " + MASK;
        }
    }

    private final Database database;
    private final SecretRepository repository;
    private final Optional<Seal> seal;

    Secrets(
            Database database,
            SecretRepository repository,
            @ConfigProperty(name = "propstore.secret-key") Optional<String> key) {
        this.database = database;
        this.repository = repository;
        this.seal = key.filter(text -> !text.isBlank()).map(Seal::new);
    }

    /**
     * The header that carries a secret of the caller's namespace to a host. Fails as {@code not_found}, or as
     * {@code forbidden} if the secret is for another host. It opens a session of its own.
     */
    public Uni<Header> header(String name, Caller caller, String host, int port) {
        Names.check("secret", name);
        return database.session(session -> repository.named(caller.namespace(), name))
                .map(found -> {
                    SecretRow row = found.orElseThrow(() -> unknown(name));
                    Secret secret = row.toSecret();
                    if (!secret.isFor(host, port)) {
                        throw ErrorCode.FORBIDDEN.problem("The secret " + Problem.quote(name) + " is not for "
                                + Problem.quote(host + ":" + port) + ".");
                    }
                    return seal().open(row.sealed, context(caller.namespace(), secret))
                            .map(value -> new Header(secret.header(), value, secret.needsTls()))
                            .orElseThrow(() -> ErrorCode.INVALID_VALUE.problem("The secret " + Problem.quote(name)
                                    + " does not open with this PROPSTORE_SECRET_KEY. Put it again."));
                });
    }

    /** Space around the value, such as a file's last line break, is dropped. */
    public Uni<Secret> put(String namespace, Secret secret, String value) {
        String trimmed = Json.withoutByteOrderMark(value).strip();
        if (!VALUE.matcher(trimmed).matches()) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "A secret is sent as a header, so it must be one line of 1 to 8192 ASCII characters.");
        }
        String sealed = seal().close(trimmed, context(namespace, secret));
        return database.session(session -> repository.put(namespace, secret, sealed))
                .map(count -> {
                    if (count == 0) {
                        throw Names.unknown("namespace", namespace, List.of());
                    }
                    return secret;
                });
    }

    public Uni<List<Secret>> list(String namespace) {
        return database.session(session -> repository.in(namespace))
                .map(rows -> rows.stream().map(SecretRow::toSecret).toList());
    }

    public Uni<Void> delete(String namespace, String name) {
        Names.check("secret", name);
        return database.session(session -> repository.remove(namespace, name))
                .invoke(count -> {
                    if (count == 0) {
                        throw unknown(name);
                    }
                })
                .replaceWithVoid();
    }

    private Seal seal() {
        return seal.orElseThrow(() -> ErrorCode.INVALID_PARAMETER.problem(
                "Secrets need a key. Set PROPSTORE_SECRET_KEY to the same value on every replica."));
    }

    private static String context(String namespace, Secret secret) {
        return String.join("\n", namespace, secret.name(), secret.host(), secret.header());
    }

    private static Problem unknown(String name) {
        return Names.unknown("secret", name, List.of());
    }
}
