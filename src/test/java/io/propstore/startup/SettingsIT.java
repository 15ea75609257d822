package io.propstore.startup;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Programs;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Settings that refuse the start. */
class SettingsIT {
    private static final Pattern VARIABLE = Pattern.compile("PROPSTORE_[A-Z0-9_]*[A-Z0-9]\\b");
    private static final Pattern LIMIT = Pattern.compile("(?m)^\\| `([a-z-]+)` \\|");

    /** The manual's own example of a mistake. */
    private static final String MISSPELT = "PROPSTORE_LIMIT_VALU";

    @AutoClose
    private final Service service = new Service();

    @Test
    void ofAllVariablesInTheManualOnlyTheMisspeltOneIsRefused() throws IOException {
        Set<String> documented;
        try (Stream<Path> pages = Files.list(Path.of("docs"))) {
            documented = pages.filter(page -> page.toString().endsWith(".md"))
                    .flatMap(page -> VARIABLE.matcher(Scratch.unchecked(() -> Files.readString(page)))
                            .results())
                    .map(MatchResult::group)
                    .collect(toSet());
        }
        LIMIT.matcher(Files.readString(Path.of("docs/limits.md")))
                .results()
                .forEach(row -> documented.add(StartupSettings.variable("propstore.limit." + row.group(1))));
        assertThat(documented).hasSizeGreaterThan(50);
        documented.forEach(name -> service.env(name, "1"));

        service.env(MISSPELT, "1K").refusesToStart(MISSPELT);
        assertThat(service.log())
                .isEqualToIgnoringNewLines("Propstore cannot start: " + MISSPELT
                        + " is not a setting. Did you mean 'PROPSTORE_LIMIT_VALUE'?");
        assertThat(service.data()).doesNotExist();
    }

    @Test
    void aConnectionPoolerIsRefused() throws Exception {
        Path pgbouncer = Programs.require("/usr/sbin/pgbouncer");
        try (OwnPostgres postgres = new OwnPostgres()) {
            int port = Scratch.port();
            String password = URI.create(postgres.url()).getUserInfo().split(":")[1];
            Path users = Files.writeString(service.folder().resolve("users"), "\"propstore\" \"" + password + "\"\n");
            Path settings = Files.writeString(
                    service.folder().resolve("pgbouncer.ini"), """
                    [databases]
                    propstore = host=127.0.0.1 port=%d
                    [pgbouncer]
                    listen_addr = 127.0.0.1
                    listen_port = %d
                    unix_socket_dir =
                    auth_type = scram-sha-256
                    auth_file = %s
                    ignore_startup_parameters = extra_float_digits
                    """.formatted(postgres.port(), port, users));
            String user = System.getProperty("user.name").replaceFirst("^root$", "nobody");
            Programs.run("chown", "-R", user, service.folder().toString());
            Process pooler =
                    new ProcessBuilder(pgbouncer.toString(), "--quiet", "--user=" + user, settings.toString()).start();
            try {
                await().ignoreExceptions().untilAsserted(() -> new Socket("127.0.0.1", port).close());
                service.env("PROPSTORE_DB_URL", postgres.url().replace(":" + postgres.port() + "/", ":" + port + "/"))
                        .refusesToStart("is a connection pooler");
            } finally {
                pooler.destroyForcibly().waitFor();
            }
        }
    }
}
