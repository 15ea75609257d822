package io.propstore.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL on loopback that lives as long as this JVM: it is started again if it dies, and ends if the JVM does. */
public final class EmbeddedPostgres implements Closeable {
    /** Its place in the data folder. */
    public static final String FOLDER = "postgres";

    private static final Logger LOG = Logger.getLogger(EmbeddedPostgres.class);

    /** Its input ends when the JVM does, even by kill -9. SIGINT is PostgreSQL's fast, clean shutdown. */
    private static final String WATCHDOG = "trap '' INT HUP TERM; read -r _; kill -INT $0";

    private final PostgresCluster cluster;
    private final int port;
    private final String password;
    private final List<String> overrides;
    private @Nullable Process watchdog;
    private boolean closed;

    private EmbeddedPostgres(PostgresCluster cluster, int port, String password, List<String> overrides) {
        this.cluster = cluster;
        this.port = port;
        this.password = password;
        this.overrides = overrides;
    }

    /**
     * Returns once the database accepts connections. It is first created, or converted from the previous major version, if
     * need be. Its programs are unpacked into {@code cache}.
     */
    public static EmbeddedPostgres start(DataFolder folder, Path cache, int port) throws IOException {
        Path home = folder.subfolder(FOLDER);
        String password = folder.secret(FOLDER + "/password");
        return start(new PostgresFolder(home, cache, password).open(), port, password, List.of());
    }

    static EmbeddedPostgres start(PostgresCluster cluster, int port, String password, List<String> overrides)
            throws IOException {
        var postgres = new EmbeddedPostgres(cluster, port, password, overrides);
        postgres.launch();
        return postgres;
    }

    /** Whether the data folder is a {@link Backup}. That stays so across starts until {@link #forgetRestore}. */
    public boolean isRestored() {
        return Files.exists(cluster.usedBackupLabel());
    }

    public void forgetRestore() throws IOException {
        Files.delete(cluster.usedBackupLabel());
    }

    int port() {
        return port;
    }

    /** In the form of PROPSTORE_DB_URL, with the password. */
    public String url() {
        return "postgresql://%1$s:%2$s@%3$s:%4$s/%1$s?sslmode=disable"
                .formatted(PostgresCluster.NAME, password, Ports.LOOPBACK, port);
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        cluster.stop();
        dismissWatchdog();
    }

    private synchronized void launch() throws IOException {
        ProcessHandle server = cluster.start(port, overrides);
        watchdog = new ProcessBuilder("/bin/sh", "-c", WATCHDOG, Long.toString(server.pid())).start();
        var _ = server.onExit().thenRun(this::relaunch);
    }

    private synchronized void relaunch() {
        if (closed) {
            return;
        }
        dismissWatchdog();
        LOG.warn("The embedded PostgreSQL has ended. Starting it again");
        try {
            launch();
        } catch (IOException e) {
            LOG.error(e.getMessage());
            CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(this::relaunch);
        }
    }

    private void dismissWatchdog() {
        if (watchdog != null) {
            watchdog.destroyForcibly();
        }
    }
}
