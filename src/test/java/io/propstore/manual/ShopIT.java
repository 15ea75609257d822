package io.propstore.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the example application as its README says. */
class ShopIT extends ApiTest {
    private final int warehousePort = Scratch.port();
    private final Service service = new Service().env("PROPSTORE_HTTP_ALLOW", "127.0.0.1:" + warehousePort);
    private Process warehouse;

    @Override
    protected Api connect() {
        return service.start().admin();
    }

    @AfterEach
    void stop() {
        if (warehouse != null) {
            warehouse.destroy();
        }
        service.close();
    }

    @Test
    void ordersAreNeverOversoldAndEachIsShippedAndAudited() throws Exception {
        load();
        assertThat(order("tea", 3).ok().json().get("total").asDouble()).isEqualTo(13.5);
        order("coffee", 1).refused(422, "pipeline_failed", "We do not sell coffee");
        assertThat(IntStream.range(0, 6).parallel().map(buyer -> order("jam", 1).status()))
                .containsExactlyInAnyOrder(200, 200, 422, 422, 422, 422);
        load();
        assertThat(call("datastore.read", "id", "stock", "location", "shop", "topKey", "oslo"))
                .isEqualTo(Api.json("{\"tea\": 7, \"jam\": 0}"));

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        warehouse = new ProcessBuilder(java, "examples/shop/Warehouse.java", Integer.toString(warehousePort)).start();
        eventually(
                Set.of("1", "2", "3"),
                () -> Set.copyOf(
                        call("property.list", "pattern", "shop/order/*").findValuesAsText("shipment")));
        eventually(
                6,
                () -> call("property.path.list", "pattern", "archive/shop/audit/*")
                        .size());
    }

    private void load() throws Exception {
        Path output = service.folder().resolve("load-output");
        ProcessBuilder load = new ProcessBuilder("examples/shop/load")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        load.environment()
                .putAll(Map.of(
                        "PROPSTORE",
                        api.base().toString(),
                        "TOKEN",
                        Api.ADMIN_TOKEN,
                        "WAREHOUSE",
                        "127.0.0.1:" + warehousePort));
        assertThat(load.start().waitFor()).as("%s", Files.readString(output)).isZero();
    }

    private Reply order(String sku, int quantity) {
        return api.request(
                "POST",
                "/api/v3/pipeline:shop/pipeline/place-order",
                Map.of("sku", sku, "quantity", quantity),
                "Content-Type",
                JSON);
    }
}
