package io.propstore.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.testing.Programs;
import io.propstore.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class ConversionTest {
    private static final String PROPERTIES = "SELECT md5(string_agg(p::text, '' ORDER BY uuid)) FROM property p";

    private final Path data = Scratch.folder();
    private final Path home = data.resolve("postgres");
    private final Path cluster = home.resolve("cluster");

    @AfterEach
    void remove() {
        Scratch.remove(data);
    }

    @Test
    void theUsersSettingsFilesAndIndexesAreKept() throws Exception {
        try (ReleasedFolder released = new ReleasedFolder(data)) {
            released.execute("""
                    CREATE INDEX own ON property (author);
                    ALTER ROLE propstore SET search_path = "my schema", public;
                    ALTER DATABASE propstore SET statement_timeout = '7min'
                    """);
            assertThatThrownBy(() -> released.execute(
                            "CREATE UNIQUE INDEX CONCURRENTLY unfinished ON run_queue ((1 / (id - id)))"))
                    .hasMessageContaining("division by zero");
        }
        Files.writeString(Files.createDirectory(cluster.resolve("more")).resolve("own.conf"), "work_mem = '7MB'\n");
        Files.writeString(cluster.resolve("postgresql.auto.conf"), "include 'more/own.conf'\nport = 1\n");

        assertThat(openAndSelect("""
                SELECT concat_ws(' | ', current_setting('server_version_num')::int / 10000, current_setting('work_mem'),
                    current_setting('search_path'), current_setting('statement_timeout'), to_regclass('unfinished'),
                    (SELECT count(*) FROM pg_partition_tree('own') JOIN pg_index ON indexrelid = relid WHERE indisvalid))
                """)).isEqualTo("18 | 7MB | \"my schema\", public | 7min | 5");
    }

    @Test
    void aClusterThatCannotBeConvertedIsKeptAndTheCauseIsNamed() throws Exception {
        try (ReleasedFolder released = new ReleasedFolder(data)) {
            released.execute("CREATE VIEW report AS SELECT path FROM property");
        }
        assertThatThrownBy(() -> openAndSelect(PROPERTIES))
                .hasMessageContainingAll("the old database is kept", "view public.report");
        assertThat(ReleasedFolder.version(data)).isEqualTo("17");
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("cluster", "log", "password");

        Files.writeString(cluster.resolve("PG_VERSION"), "19\n");
        assertThatThrownBy(() -> openAndSelect(PROPERTIES)).hasMessageContaining("is of PostgreSQL 19");
    }

    /** These moments are too short for a kill to hit, so the test lays out the folders as each would leave them. */
    @Test
    void aStartFinishesOrRepeatsAConversionThatEndedBetweenItsRenames() throws Exception {
        new ReleasedFolder(data).close();
        Path old = data.resolve("old");
        copy(cluster, old);
        String whole = openAndSelect(PROPERTIES);
        assertThat(whole).isNotNull();

        Files.move(cluster, home.resolve("converted"));
        copy(old, home.resolve("replaced"));
        copy(old, cluster);
        assertThatThrownBy(() -> openAndSelect(PROPERTIES)).hasMessageContaining("Move that out of the way");
        Scratch.remove(cluster);
        assertOpensWith(whole);

        copy(old, home.resolve("replaced"));
        assertOpensWith(whole);

        // The previous release may have gone on with the old cluster, so a copy that has not replaced it is stale.
        openAndSelect("DELETE FROM property");
        Files.move(cluster, home.resolve("converted"));
        copy(old, cluster);
        assertOpensWith(whole);
    }

    private void assertOpensWith(String properties) throws Exception {
        assertThat(openAndSelect(PROPERTIES)).isEqualTo(properties);
        assertThat(ReleasedFolder.version(data)).isEqualTo("18");
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("cluster", "log", "password");
    }

    private String openAndSelect(String query) throws IOException, SQLException {
        try (DataFolder folder = DataFolder.lock(data);
                EmbeddedPostgres postgres = EmbeddedPostgres.start(folder, Scratch.CACHE, Scratch.port())) {
            return ReleasedFolder.sql(data, postgres.port(), query);
        }
    }

    private static void copy(Path from, Path to) {
        Programs.run("cp", "-a", from.toString(), to.toString());
    }
}
