package io.propstore.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Service;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The scheduled cleanups of a running service. */
@Tag("long")
class CleanupsIT extends ApiTest {
    private static final int LIMIT = 10;
    private static final int COUNT = 25;

    private final OwnPostgres postgres = new OwnPostgres();
    private final Service service = new Service();

    @Override
    protected Api connect() {
        return service.using(postgres)
                .env("PROPSTORE_LIMIT_TRANSACTION", String.valueOf(LIMIT))
                .env("PROPSTORE_CLEANUP_EVERY", "1s")
                .start()
                .admin();
    }

    @AfterEach
    void stop() {
        try (postgres) {
            service.close();
        }
    }

    @Test
    void aFailingExpiryIsLoggedAndThenCatchesUpWithMoreThanOneTransactionTakes() throws SQLException {
        long created = System.currentTimeMillis();
        List<Map<String, ?>> lines = IntStream.range(0, COUNT)
                .<Map<String, ?>>mapToObj(
                        number -> Map.of("path", at("p" + number), "created", created, "timeToLive", "8s"))
                .toList();

        assertThat(api.upload("property.import", lines, JSON)
                        .ok()
                        .json()
                        .get("created")
                        .asInt())
                .isEqualTo(COUNT);
        postgres.execute("ALTER TABLE event ADD CONSTRAINT no_deletes CHECK (key <> 'property.deleted')");

        eventually(
                true,
                () -> service.log().contains("Expiry#deleteExpired")
                        && service.log().contains("no_deletes"));
        postgres.execute("ALTER TABLE event DROP CONSTRAINT no_deletes");

        eventually(
                (long) COUNT,
                () -> events().stream()
                        .filter(event -> event.at("/headers/reason").asText().equals("expired"))
                        .count());
    }
}
