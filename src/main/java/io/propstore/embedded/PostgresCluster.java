package io.propstore.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One folder of PostgreSQL's files, and the operations on it. */
final class PostgresCluster {
    /** Of the database and of its owner, who is no superuser. */
    static final String NAME = "propstore";

    /** The only other role that can log in. It may begin and end a {@link Backup}, and read no table. */
    static final String BACKUP_ROLE = "backup";

    private final PostgresPrograms programs;
    private final Path cluster;

    PostgresCluster(PostgresPrograms programs, Path cluster) {
        this.programs = programs;
        this.cluster = cluster;
    }

    Path path() {
        return cluster;
    }

    /** Fills the empty folder with a new cluster that has the roles and an empty database, and flushes it. */
    void initialize(String password) throws IOException {
        programs.run(
                "initdb",
                cluster,
                "",
                "--username=postgres",
                "--auth=reject",
                "--encoding=UTF8",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8",
                // A commit that needs a new WAL file first fills it with zeros, and all writers wait for that.
                "--wal-segsize=4",
                "--data-checksums");
        String setUp = """
                CREATE ROLE %1$s LOGIN PASSWORD '%2$s'
                CREATE DATABASE %1$s OWNER %1$s
                CREATE ROLE %3$s LOGIN REPLICATION PASSWORD '%2$s'
                GRANT EXECUTE ON FUNCTION pg_backup_start, pg_backup_stop TO %3$s
                """.formatted(NAME, password.replace("'", "''"), BACKUP_ROLE);
        programs.run("postgres", cluster, setUp, "--single", "-c", "exit_on_error=on", "postgres");
    }

    void flush() throws IOException {
        programs.run("initdb", cluster, "", "--sync-only");
    }

    /** Root would otherwise give a new cluster to nobody, and lock out the user who has run the service before. */
    void takeOwnerOf(PostgresCluster other) throws IOException {
        if (!Files.getOwner(cluster).equals(Files.getOwner(other.cluster))) {
            for (String attribute : List.of("unix:uid", "unix:gid")) {
                Files.setAttribute(cluster, attribute, Files.getAttribute(other.cluster, attribute));
            }
        }
    }

    /** PostgreSQL leaves this file when it has started from a {@link Backup}. */
    Path usedBackupLabel() {
        return cluster.resolve("backup_label.old");
    }

    /**
     * Starts the server in a session of its own, where Ctrl-C does not reach it before the service is done.
     *
     * @param overrides settings of the form name=value, which the user's own cannot change. Nor can they change the port
     */
    ProcessHandle start(int port, List<String> overrides) throws IOException {
        stop();
        // Once its number belongs to another process, a stale file would keep PostgreSQL from starting.
        Files.deleteIfExists(pidFile());
        configure();
        Path log = cluster.resolveSibling("log");
        Files.deleteIfExists(log);
        try {
            // With -D the command line names the cluster, by which server() knows the process.
            programs.run(
                    "pg_ctl",
                    cluster,
                    "",
                    "start",
                    "-D",
                    cluster.toString(),
                    "--silent",
                    "--timeout=3600",
                    "--log=" + log,
                    "--options="
                            + overrides.stream()
                                    .map(setting -> " -c " + setting)
                                    .collect(joining("", "-p " + port, "")));
        } catch (IOException e) {
            throw Files.exists(log) ? new IOException("PostgreSQL did not start: " + Files.readString(log), e) : e;
        }
        return server().orElseThrow(() -> new IOException("PostgreSQL ended right after its start. See " + log));
    }

    /** Stops the server on this cluster, if there is one, whoever started it. */
    void stop() throws IOException {
        try {
            if (server().isPresent()) {
                programs.run("pg_ctl", cluster, "", "stop", "--silent", "--mode=fast", "--timeout=600");
            }
        } catch (IOException e) {
            if (server().isPresent()) {
                throw e;
            }
        }
    }

    private void configure() throws IOException {
        String settings =
                Resources.toString(Resources.getResource(PostgresCluster.class, "/embedded/postgresql.conf"), UTF_8)
                        // On macOS a plain fsync leaves the data in the drive's cache.
                        + (PostgresArchive.MACOS ? "wal_sync_method = fsync_writethrough\n" : "");
        Files.writeString(cluster.resolve("postgresql.conf"), settings);
        Files.writeString(
                cluster.resolve("pg_hba.conf"),
                "host %1$s %1$s 127.0.0.1/32 scram-sha-256\nhost postgres %2$s 127.0.0.1/32 scram-sha-256\n"
                        .formatted(NAME, BACKUP_ROLE));
    }

    private Optional<ProcessHandle> server() throws IOException {
        try {
            return Files.readAllLines(pidFile()).stream()
                    .findFirst()
                    .map(Longs::tryParse)
                    .flatMap(ProcessHandle::of)
                    .filter(process -> process.info().commandLine().orElse("").contains("/postgres -D " + cluster));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private Path pidFile() {
        return cluster.resolve("postmaster.pid");
    }
}
