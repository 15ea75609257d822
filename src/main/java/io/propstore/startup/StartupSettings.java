package io.propstore.startup;

import com.google.common.primitives.Ints;
import io.propstore.embedded.Ports;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Expressions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings that are read while the configuration is still being built, and so before any mapping exists. */
final class StartupSettings {
    static final String HTTP_PORT = "quarkus.http.port";
    static final String DB_URL = "propstore.db.url";
    static final String AMQP_URL = "propstore.amqp.url";
    static final String SECRET_KEY = "propstore.secret-key";
    static final String ADMIN_TOKEN = "propstore.admin-token";

    static final List<String> WITHOUT_DEFAULT = List.of(DB_URL, AMQP_URL, SECRET_KEY, ADMIN_TOKEN);

    private final Function<String, @Nullable ConfigValue> values;

    StartupSettings(Function<String, @Nullable ConfigValue> values) {
        this.values = values;
    }

    /** A setting that holds a secret, in which a dollar sign is just a character. Blank counts as not given. */
    Optional<String> verbatim(String key) {
        return Expressions.withoutExpansion(() -> find(key));
    }

    Path dataFolder() {
        return Path.of(required("propstore.data-dir"));
    }

    Path cacheFolder() {
        return Path.of(required("propstore.cache-dir"));
    }

    long backlogBytes() {
        String key = "propstore.limit.subscription-backlog";
        try {
            return new MemorySizeConverter().convert(required(key)).asLongValue();
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new Refusal(variable(key) + " must be a size such as 500M");
        }
    }

    int freeHttpPort() {
        return freePort(required("quarkus.http.host"), HTTP_PORT);
    }

    /** The port that the setting names, checked to be free; any free one if it says 0. */
    int freePort(String host, String key) {
        Integer port = Ints.tryParse(required(key));
        if (port == null || port < 0 || port > 65535) {
            throw new Refusal(variable(key) + " must be a port from 0 to 65535, not '" + required(key) + "'");
        }
        try {
            return Ports.available(host, port);
        } catch (IOException e) {
            throw new Refusal("port " + port + " on " + host + " is not available (" + e.getMessage() + "). Set "
                    + variable(key) + " to another port");
        }
    }

    private String required(String key) {
        return find(key).orElseThrow(() -> new Refusal(variable(key) + " is empty. Give it a value, or unset it"));
    }

    private Optional<String> find(String key) {
        return Optional.ofNullable(values.apply(key))
                .map(ConfigValue::getValue)
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    /** The environment variable for a setting. A list is named without its {@code [*]}. */
    static String variable(String key) {
        return key.replace("[*]", "").toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }
}
