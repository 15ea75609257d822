package io.propstore.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import io.propstore.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.Flyway;

/**
 * A data folder as release 0.1.0 left it: PostgreSQL 17 with the migrations V1 to V7, and rows that this release wrote. Its
 * database runs until it is closed.
 */
public final class ReleasedFolder implements AutoCloseable {
    private static final String SECRET_KEY = "0123456789abcdef".repeat(2);

    private final int port = Scratch.port();
    private final Path data;
    private final EmbeddedPostgres postgres;

    public ReleasedFolder(Path data) throws IOException, SQLException {
        this.data = data;
        try (DataFolder folder = DataFolder.lock(data)) {
            Files.writeString(folder.resolve("secret-key"), SECRET_KEY);
            var cluster = new PostgresCluster(
                    new PostgresPrograms(PostgresArchive.PREVIOUS.unpack(Scratch.CACHE)),
                    folder.subfolder("postgres/cluster"));
            String password = folder.secret("postgres/password");
            cluster.initialize(password);
            postgres = EmbeddedPostgres.start(cluster, port, password, List.of());
            Flyway.configure()
                    .dataSource(url(port), "propstore", password)
                    .target("7")
                    .load()
                    .migrate();
        }
        execute(Resources.toString(Resources.getResource("release-0.1.0/rows.sql"), UTF_8));
        assertThat(version(data)).isEqualTo("17");
    }

    /** The major version of a data folder's cluster. */
    public static String version(Path data) throws IOException {
        return Files.readString(data.resolve("postgres/cluster/PG_VERSION")).strip();
    }

    /** Runs statements in a data folder's running database, and returns the first value that they select, or null. */
    public static String sql(Path data, int port, String statements) throws IOException, SQLException {
        String password = Files.readString(data.resolve("postgres/password"));
        try (Connection connection = DriverManager.getConnection(url(port), "propstore", password);
                var statement = connection.createStatement()) {
            ResultSet rows = statement.execute(statements) ? statement.getResultSet() : null;
            return rows != null && rows.next() ? rows.getString(1) : null;
        }
    }

    public void execute(String statements) throws IOException, SQLException {
        sql(data, port, statements);
    }

    @Override
    public void close() throws IOException {
        postgres.close();
    }

    private static String url(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/propstore";
    }
}
