package io.propstore.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Service;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Work that the service cuts into batches itself keeps within the limit on a transaction. */
@Tag("long")
class SmallTransactionsIT extends ApiTest {
    private static final int LIMIT = 10;
    private static final int COUNT = 25;

    private final Service service = new Service();

    @Override
    protected Api connect() {
        return service.env("PROPSTORE_LIMIT_TRANSACTION", String.valueOf(LIMIT))
                .env("PROPSTORE_CLEANUP_EVERY", "1s")
                .start()
                .admin();
    }

    @AfterEach
    void stop() {
        service.close();
    }

    @Test
    void morePropertiesThanOneTransactionTakesAreImportedAndExpireTogether() {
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

        eventually(
                (long) COUNT,
                () -> events().stream()
                        .filter(event -> event.at("/headers/reason").asText().equals("expired"))
                        .count());
    }
}
