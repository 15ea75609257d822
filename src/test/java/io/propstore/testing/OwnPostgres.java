package io.propstore.testing;

import static org.awaitility.Awaitility.await;

import io.propstore.embedded.DataFolder;
import io.propstore.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL for {@link Service#using(OwnPostgres)}, running from its construction on. */
public final class OwnPostgres extends OwnServer {
    private String url;
    private Path cluster;

    public OwnPostgres() {
        start();
    }

    @Override
    public String url() {
        return url;
    }

    /** PostgreSQL's own data directory. */
    public Path cluster() {
        return cluster;
    }

    /** kill -9. Returns when it has started again by itself, and has recovered from its WAL. */
    public void crash() {
        ProcessHandle server = server();
        List<ProcessHandle> workers = server.descendants().toList();
        server.destroyForcibly();
        workers.forEach(ProcessHandle::destroyForcibly);
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .untilAsserted(() -> connect().close());
    }

    public void restartAsStandby() throws IOException {
        stop();
        Files.createFile(cluster.resolve("standby.signal"));
        start();
    }

    /** As {@code pg_ctl promote --no-wait} does it. */
    public void promote() throws IOException {
        Files.createFile(cluster.resolve("promote"));
        Programs.run("sh", "-c", "kill -USR1 " + server().pid());
    }

    public Connection connect() throws SQLException {
        return dataSource().getConnection();
    }

    public DataSource dataSource() {
        String[] login = URI.create(url).getUserInfo().split(":", 2);
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://127.0.0.1:" + port() + "/propstore");
        source.setUser(login[0]);
        source.setPassword(login[1]);
        return source;
    }

    public void execute(String statement) throws SQLException {
        try (Connection connection = connect()) {
            connection.createStatement().execute(statement);
        }
    }

    @Override
    Closeable launch(DataFolder data) throws IOException {
        EmbeddedPostgres postgres = EmbeddedPostgres.start(data, Scratch.CACHE, port());
        url = postgres.url();
        cluster = data.resolve("postgres/cluster");
        return postgres;
    }

    private ProcessHandle server() {
        String pid = Scratch.unchecked(() -> Files.readAllLines(cluster.resolve("postmaster.pid")))
                .get(0);
        return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }
}
