package io.propstore.operations;

import static io.propstore.operations.ReleasedContents.awaitValues;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.embedded.Backup;
import io.propstore.embedded.ReleasedFolder;
import io.propstore.pipeline.MockService;
import io.propstore.testing.Api;
import io.propstore.testing.Service;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The data of release 0.1.0 opens whole at a plain start, through the conversion of its cluster and all later migrations. */
@Tag("jvm")
@Tag("long")
class ReleasedDataIT {
    /** The stored listener names this port, and the stored secret is sealed for it. */
    @AutoClose
    private final MockService mock = new MockService(18917);

    @AutoClose
    private final Service service = ReleasedContents.service().env("PROPSTORE_HTTP_ALLOW", mock.address());

    @Test
    void aDataFolderOpensWholeEvenIfAKillCostItsMigrationsTheirRecords() throws Exception {
        try (ReleasedFolder released = new ReleasedFolder(service.data())) {
            released.execute("DELETE FROM flyway_schema_history");
        }
        Api api = service.start().admin();

        assertThat(service.log()).contains("from PostgreSQL 17 to 18");
        assertWholeAndWorking(api);
        assertThat(revisionOfGate(api)).isLessThan(100);
        assertThat(service.restart().log()).doesNotContain("converting", "WARN", "ERROR");
    }

    @Test
    void aBackupOpensWholeAndSkipsTheRevisionsAfterIt() throws Exception {
        try (ReleasedFolder _ = new ReleasedFolder(service.folder().resolve("original"))) {
            Backup.copy(service.folder().resolve("original"), service.data());
        }
        Api api = service.start().admin();

        assertWholeAndWorking(api);
        assertThat(revisionOfGate(api)).isGreaterThan(1_000_000_000_000L);
        api.call("event.list", "after", 100).refused(410, "revision_pruned", "restored");
        long head = head(api);
        assertThat(head(service.restart().admin()))
                .as("only the first start skips")
                .isBetween(head, head + 10);
    }

    private void assertWholeAndWorking(Api api) throws Exception {
        assertThat(ReleasedFolder.version(service.data())).isEqualTo("18");
        assertThat(service.data().resolve("postgres").toFile().list())
                .containsExactlyInAnyOrder("cluster", "log", "password");
        ReleasedContents.assertIn(api);

        awaitValues(api, "after/*", "[\"waiting\"]");
        assertThat(mock.received())
                .extracting(call -> call.header("Authorization"))
                .containsExactly("open sesame");

        api.rest("PUT", "gate", "open").ok();
        JsonNode parked = api.call("pipeline.run.list", "status", "failed").ok().json();
        assertThat(parked).hasSize(1);
        api.call("pipeline.run.retry", "id", parked.get(0).get("id")).ok();
        awaitValues(api, "passed", "[\"open\"]");

        // Each of these takes the next number of a sequence.
        api.rest("PUT", "bell/2", "new").ok();
        awaitValues(api, "after/*", "[\"waiting\", \"new\"]");
        api.call("property.index.put", "pattern", "kept/*", "field", "due").ok();
        api.call("namespace.create", "name", "later").ok();
        api.rest("PUT", "first", "v", "X-Namespace", "later").ok();
    }

    private static long revisionOfGate(Api api) {
        return api.call("property.get", "path", "gate")
                .ok()
                .json()
                .get("revision")
                .asLong();
    }

    private static long head(Api api) {
        return Long.parseLong(api.call("property.list", "pattern", "gate").ok().header("X-Revision"));
    }
}
