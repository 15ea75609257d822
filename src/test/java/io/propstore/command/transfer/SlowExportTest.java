package io.propstore.command.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SlowExportTest extends ApiTest {
    private static final int VALUES = 40;

    @Inject
    Database database;

    @Test
    void aClientThatReadsSlowlyHoldsNoSnapshotAndStillGetsOneMoment() throws IOException {
        IntStream.range(0, VALUES).forEach(index -> put("a" + index, "x".repeat(500_000)));
        put("z", "before");
        api.upload("property.attachment.put", "old content", "text/plain", "path", at("z"), "name", "n")
                .ok();
        String whole = api.call("property.export", "pattern", at("*")).ok().text();
        URI export = api.base().resolve("/api/v3/command/property.export?pattern=" + at("*"));
        URLConnection connection = export.toURL().openConnection();
        connection.setRequestProperty("Authorization", "Bearer " + Api.ADMIN_TOKEN);

        try (InputStream slow = connection.getInputStream()) {
            eventually(List.of(0L), this::openTransactions);
            call("property.delete", "path", at("z"));
            put("zz", "after");

            assertThat(whole.lines()).hasSize(VALUES + 2);
            assertThat(new String(slow.readAllBytes(), UTF_8).equals(whole))
                    .as("the export is that of its start")
                    .isTrue();
        }
    }

    private List<Long> openTransactions() {
        return database.session(_ -> new Sql()
                        .rows(
                                "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'",
                                row -> row.number(0)))
                .await()
                .indefinitely();
    }
}
