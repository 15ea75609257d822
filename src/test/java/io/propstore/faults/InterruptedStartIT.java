package io.propstore.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.embedded.DataFolder;
import io.propstore.embedded.EmbeddedPostgres;
import io.propstore.embedded.ReleasedFolder;
import io.propstore.operations.ReleasedContents;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** kill -9 at one step of a start after the other. Each start finds what the last one has left. */
@Tag("jvm")
@Tag("long")
class InterruptedStartIT {
    /** Stalls the first commit of migration records. A sequence remembers that even though the commit fails. */
    private static final String STALL = """
            CREATE SEQUENCE stalls;
            CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN PERFORM pg_sleep(600) WHERE nextval(''stalls'') = 1; RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON flyway_schema_history INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION stall()
            """;

    private final int port = Scratch.port();

    @AutoClose
    private final Service service = ReleasedContents.service().env("PROPSTORE_DB_PORT", Integer.toString(port));

    private final Path home = service.data().resolve("postgres");

    @Test
    void aFirstStartMayBeKilledAtAnyStep() throws Exception {
        killOnceADraftHas("PG_VERSION");
        killOnce("the server starts", () -> Files.exists(home.resolve("cluster/postmaster.pid")));
        try (DataFolder folder = DataFolder.lock(service.data());
                EmbeddedPostgres _ = EmbeddedPostgres.start(folder, Scratch.CACHE, port)) {
            Flyway.configure()
                    .dataSource(
                            "jdbc:postgresql://127.0.0.1:" + port + "/propstore",
                            "propstore",
                            folder.secret("postgres/password"))
                    .locations("none")
                    .load()
                    .migrate();
            ReleasedFolder.sql(service.data(), port, STALL);
        }
        killOnceTheMigrationsCommit();

        service.start().admin().rest("PUT", "a", "v").ok();
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("cluster", "log", "password");
    }

    @Test
    void anUpgradeMayBeKilledAtAnyStep() throws Exception {
        try (ReleasedFolder released = new ReleasedFolder(service.data())) {
            released.execute(STALL);
        }
        Files.writeString(home.resolve("cluster/own-file"), "");

        killOnce("the old server starts", () -> Files.exists(home.resolve("cluster/postmaster.pid")));
        killOnceADraftHas("PG_VERSION");
        killOnceADraftHas("postmaster.opts");
        killOnceADraftHas("own-file", "postmaster.pid");
        assertThat(ReleasedFolder.version(service.data())).isEqualTo("17");
        killOnce(
                "the clusters are swapped",
                () -> ReleasedFolder.version(service.data()).equals("18"));
        killOnceTheMigrationsCommit();

        ReleasedContents.assertIn(service.start().admin());
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("cluster", "log", "password");
    }

    private void killOnceTheMigrationsCommit() {
        killOnce(
                "the migrations commit",
                () -> ReleasedFolder.sql(
                                service.data(), port, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                        != null);
    }

    private void killOnceADraftHas(String... files) throws IOException {
        List<Path> earlier = drafts();
        killOnce(
                "a new cluster has " + List.of(files),
                () -> drafts().stream()
                        .filter(draft -> !earlier.contains(draft))
                        .anyMatch(draft -> Stream.of(files).map(draft::resolve).allMatch(Files::exists)));
    }

    private void killOnce(String step, Callable<Boolean> reached) {
        service.launch();
        await(step)
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(20))
                .ignoreExceptions()
                .until(() -> !service.process().isAlive() || reached.call());
        assertThat(service.process().isAlive())
                .as("%s: %s", step, service.log())
                .isTrue();
        service.kill();
    }

    private List<Path> drafts() throws IOException {
        try (Stream<Path> entries = Files.exists(home) ? Files.list(home) : Stream.empty()) {
            return entries.filter(entry -> entry.getFileName().toString().startsWith("creating"))
                    .toList();
        }
    }
}
