package io.propstore.embedded;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.postgresql.Driver;

/**
 * Fills a new cluster from one of the previous major version, and checks the result. The old cluster is only started and
 * read, which also replays the WAL of a backup or a crash.
 */
final class Conversion {
    /** Whatever the user's settings say, both servers must be reachable, and neither needs much memory. */
    private static final List<String> READING =
            List.of("listen_addresses=" + Ports.LOOPBACK, "shared_buffers=32MB", "autovacuum=off", "archive_mode=off");

    /** A crash discards the new cluster, so it is flushed only once, at the end. */
    private static final List<String> LOADING = List.of(
            "shared_buffers=32MB",
            "autovacuum=off",
            "fsync=off",
            "full_page_writes=off",
            "wal_level=minimal",
            "max_wal_senders=0",
            "min_wal_size=8MB",
            "max_wal_size=32MB");

    /** Of the files that every cluster has, these belong to the user. */
    private static final Set<String> USERS_FILES = Set.of("postgresql.auto.conf", "pg_ident.conf");

    private final PostgresCluster old;
    private final PostgresCluster fresh;
    private final String password;

    Conversion(PostgresCluster old, PostgresCluster fresh, String password) {
        this.old = old;
        this.fresh = fresh;
        this.password = password;
    }

    /** When it returns, both servers are stopped and the new cluster is on disk. */
    void run() throws IOException {
        try (EmbeddedPostgres source = start(old, READING);
                Connection from = connect(source)) {
            fresh.takeOwnerOf(old);
            fresh.initialize(password);
            try (EmbeddedPostgres target = start(fresh, LOADING);
                    Connection to = connect(target)) {
                new DatabaseCopy(from, to).copy();
            }
            copyUsersFiles();
            fresh.flush();
            // The second start also shows that the new version accepts the user's settings.
            try (EmbeddedPostgres target = start(fresh, READING);
                    Connection to = connect(target)) {
                new DatabaseCopy(from, to).compare();
            }
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The settings, the certificates and other files that they may name, and the mark of a restored backup. */
    private void copyUsersFiles() throws IOException {
        try (Stream<Path> entries = Files.list(old.path())) {
            for (Path entry : entries.toList()) {
                String name = entry.getFileName().toString();
                if (USERS_FILES.contains(name)
                        || (!name.startsWith("postmaster.")
                                && Files.notExists(fresh.path().resolve(name)))) {
                    copyTree(entry);
                }
            }
        }
    }

    private void copyTree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                Path copy = fresh.path().resolve(old.path().relativize(path));
                Files.copy(path, copy, COPY_ATTRIBUTES, NOFOLLOW_LINKS, REPLACE_EXISTING);
            }
        }
    }

    private EmbeddedPostgres start(PostgresCluster cluster, List<String> settings) throws IOException {
        return EmbeddedPostgres.start(cluster, Ports.available(Ports.LOOPBACK, 0), password, settings);
    }

    private Connection connect(EmbeddedPostgres server) throws SQLException {
        Properties login = new Properties();
        login.setProperty("user", PostgresCluster.NAME);
        login.setProperty("password", password);
        login.setProperty("sslmode", "disable");
        login.setProperty("options", DatabaseCopy.OPTIONS);
        return new Driver()
                .connect(
                        "jdbc:postgresql://" + Ports.LOOPBACK + ":" + server.port() + "/" + PostgresCluster.NAME,
                        login);
    }
}
