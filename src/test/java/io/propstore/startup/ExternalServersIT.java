package io.propstore.startup;

import static io.propstore.startup.EmbeddedServersIT.write;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Certificate;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
@Tag("native")
class ExternalServersIT {
    private final OwnPostgres postgres = new OwnPostgres();
    private final Service service = new Service();

    @AfterEach
    void stopTheServiceBeforeItsDatabase() {
        try (postgres) {
            service.close();
        }
    }

    @Test
    void secretsMayHoldAnyCharacter() throws SQLException {
        postgres.execute("ALTER ROLE propstore PASSWORD 'a@/ +$$${x}\\$\\,é'");
        service.env("PROPSTORE_DB_URL", url("a%40%2F%20+$$${x}%5C$%5C,%C3%A9"))
                .env("PROPSTORE_ADMIN_TOKEN", "to$$ken${x}-0123456789");
        write(service.start().admin());
        assertThat(service.data().resolve("postgres")).doesNotExist();
    }

    @Test
    void aDatabaseThatCannotBeUsedIsOneLine() {
        service.env("PROPSTORE_DB_URL", url("wrong")).refusesToStart("password authentication failed");
        service.env("PROPSTORE_DB_URL", postgres.url().replace("disable", "require"))
                .refusesToStart("SSL");
        postgres.stop();
        service.using(postgres).refusesToStart("no connection to the database", ":" + postgres.port());
        service.env("PROPSTORE_AMQP_URL", "localhost:5672").refusesToStart("PROPSTORE_AMQP_URL must look like");
    }

    @Test
    void sslModeHoldsForEveryConnection() throws Exception {
        Path trusted = service.folder().resolve("trusted.pem");
        Certificate own = Certificate.issue(service.folder(), "own", "DNS:localhost");
        serve(own);
        String right = Files.readString(own.file());
        Files.writeString(trusted, right);
        String plain = postgres.url().replace("sslmode=disable", "application_name=tls&sslmode=");
        String verified = plain + "verify-full&sslrootcert=" + trusted;
        service.env("PROPSTORE_DB_URL", verified).refusesToStart("could not be verified");

        Certificate misnamed = Certificate.issue(service.folder(), "misnamed", "DNS:other.example");
        Files.writeString(trusted, right + Files.readString(misnamed.file()));
        for (String url : new String[] {plain + "require", verified.replace("127.0.0.1", "localhost")}) {
            write(service.kill().env("PROPSTORE_DB_URL", url).start().admin());
            try (Connection connection = postgres.connect();
                    ResultSet row = connection.createStatement().executeQuery("""
                            SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                            WHERE application_name = 'tls'
                            """)) {
                assertThat(row.next() && row.getBoolean(1)).isTrue();
            }
        }

        for (Certificate wrong : List.of(misnamed, Certificate.issue(service.folder(), "stranger", "DNS:localhost"))) {
            serve(wrong);
            service.admin().rest("GET", "a", null).refused(503, "unavailable", "SSL handshake failed");
        }
    }

    private void serve(Certificate certificate) throws IOException {
        Files.copy(certificate.file(), postgres.cluster().resolve("server.crt"), REPLACE_EXISTING);
        Files.copy(certificate.key(), postgres.cluster().resolve("server.key"), REPLACE_EXISTING);
        Files.writeString(postgres.cluster().resolve("postgresql.auto.conf"), "ssl = on\n");
        postgres.restart();
    }

    private String url(String password) {
        return "postgresql://propstore:" + password + "@127.0.0.1:" + postgres.port() + "/propstore";
    }
}
