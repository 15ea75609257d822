package io.propstore.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import io.propstore.embedded.Backup;
import io.propstore.embedded.DataFolder;
import io.propstore.embedded.EmbeddedPostgres;
import io.propstore.pipeline.MockService;
import io.propstore.testing.Api;
import io.propstore.testing.Programs;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A data folder that was made with the first schema, and its backup. */
@Tag("jvm")
@Tag("long")
class DataFolderIT {
    private static final String ESSAY = "é".repeat(3000);
    private static final MockService MOCK = new MockService(0);
    private static final Service SERVICE = service();
    private static Api api;

    @BeforeAll
    static void startOnTheFirstSchema() throws Exception {
        int port = Scratch.port();
        try (DataFolder folder = DataFolder.lock(SERVICE.data());
                EmbeddedPostgres postgres = EmbeddedPostgres.start(folder, Scratch.CACHE, port)) {
            Flyway flyway = Flyway.configure()
                    .dataSource(
                            "jdbc:postgresql://127.0.0.1:" + port + "/propstore",
                            "propstore",
                            folder.secret("postgres/password"))
                    .target("1")
                    .load();
            assertThat(flyway.migrate().targetSchemaVersion).isEqualTo("1");
            try (Connection connection =
                    flyway.getConfiguration().getDataSource().getConnection()) {
                connection
                        .createStatement()
                        .execute(Resources.toString(Resources.getResource("first-schema-rows.sql"), UTF_8));
            }
        }
        api = SERVICE.start().admin();
    }

    @AfterAll
    static void stop() {
        try (MOCK) {
            SERVICE.close();
        }
    }

    @Test
    void propertiesOfTheFirstSchemaAreReadWhole() {
        String path = "\"/pipeforce/main/old/essay\"";
        assertThat(json("property.get", "path", "old/essay")).isEqualTo(Api.json("""
                {"path": %s, "key": %1$s, "uuid": "00000000-0000-4000-8000-000000000001", "value": "%s",
                 "defaultValue": "unwritten", "type": "text/plain", "created": 1700000000001, "updated": 1700000000002,
                 "timeToLive": null, "locked": true, "trashed": false, "revision": 2, "tags": {"kind": "prose"},
                 "schema": null, "enabled": null, "author": null}
                """.formatted(path, ESSAY)));
        assertThat(json("property.lock.get", "path", "old/essay").toString()).contains("ada", "editing");
        assertThat(api.rest("GET", "archive/2023", null).text()).isEqualTo("{\"total\": 1.50}");
        json("property.restore", "path", "old/binned");
        assertThat(api.rest("GET", "old/binned", null).text()).isEqualTo("thrown away");
    }

    @Test
    void theLogOfTheFirstSchemaGoesOnAndItsListenersRun() {
        assertThat(json("property.history", "path", "old/essay").findValuesAsText("value"))
                .containsExactlyInAnyOrder("draft", "draft", ESSAY);
        api.rest("PUT", "old/bell", "ring").ok();
        await().until(() -> api.rest("GET", "old/heard", null).text().equals("yes"));
        assertThat(json("event.list", "after", 0, "limit", 8)
                        .valueStream()
                        .map(event -> event.get("revision").asInt()))
                .containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
    }

    @Test
    void aBackupThatIsTakenDuringWritesStartsWithAllThatCameBeforeIt() throws Exception {
        Contents contents = new Contents(api, MOCK);
        try (Service restored = service()) {
            AtomicInteger written = new AtomicInteger();
            CompletableFuture<Integer> acknowledgedBefore = CompletableFuture.supplyAsync(() -> {
                await().until(() -> written.get() > 0);
                int count = written.get();
                Programs.run(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        Service.JAR.toString(),
                        "backup",
                        SERVICE.data().toString(),
                        restored.data().toString());
                return count;
            });
            while (!acknowledgedBefore.isDone()) {
                api.rest("PUT", "load/%06d".formatted(written.get()), written.toString())
                        .ok();
                written.incrementAndGet();
            }
            int before = acknowledgedBefore.join();
            assertThat(Files.getPosixFilePermissions(restored.data()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));

            Api copy = restored.start().admin();
            List<String> values =
                    copy.call("property.list", "pattern", "load/*").ok().json().findValuesAsText("value");
            assertThat(values)
                    .hasSizeGreaterThan(before)
                    .isEqualTo(IntStream.range(0, values.size())
                            .mapToObj(Integer::toString)
                            .toList());
            contents.assertIn(copy);
        }
    }

    @Test
    void aBackupThatCannotBeMadeSaysWhyAndLeavesNothing() {
        Path target = SERVICE.folder().resolve("backup");
        assertThatThrownBy(() -> Backup.copy(SERVICE.folder(), target))
                .hasMessageContaining("no embedded database is running");
        assertThatThrownBy(() -> Backup.copy(SERVICE.data(), SERVICE.folder())).hasMessageContaining("exists already");
        assertThatThrownBy(() -> Backup.copy(SERVICE.data(), SERVICE.data().resolve("copy")))
                .hasMessageContaining("inside the data folder");
        assertThat(target).doesNotExist();
    }

    /** The log's old events would otherwise be pruned at once. */
    private static Service service() {
        return new Service().env("PROPSTORE_HTTP_ALLOW", MOCK.address()).env("PROPSTORE_EVENTS_KEEP_FOR", "36500d");
    }

    private static JsonNode json(String command, Object... parameters) {
        return api.call(command, parameters).ok().json();
    }
}
