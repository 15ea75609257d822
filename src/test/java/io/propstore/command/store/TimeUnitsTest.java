package io.propstore.command.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TimeUnitsTest extends ApiTest {
    @Test
    void aPropertysLifeTakesAUnitAndIsOtherwiseMinutes() {
        put("a", "v", "expiresIn", "90s");
        put("b", "v", "timeToLive", "1.5");
        api.request("PUT", "/api/v3/properties/" + at("c?ttl=0.025h"), "v").ok();
        result("- property.schema.put: {path: '%%/d', expiresIn: 90000ms}");

        assertThat(List.of("a", "b", "c", "d"))
                .map(name -> get(name).get("timeToLive").asText())
                .containsOnly("1.5");
        api.call("property.schema.put", "path", at("a"), "expiresIn", "1 week").refused(400, "invalid_parameter", "7d");
    }

    @Test
    void aLockAndTheTrashBinTakeAUnitAndOtherwiseMilliseconds() {
        List.of("a", "b", "c", "d").forEach(name -> put(name, "v"));
        call("property.lock.put", "path", at("a"), "ttl", "2m");
        call("property.lock.put", "path", at("b"), "ttl", 120_000);
        call("property.delete", "path", at("c"), "trashBin", true, "trashBinTimeToLive", "120s");

        assertThat(List.of("a", "b", "c"))
                .map(name ->
                        call("property.lock.get", "path", at(name)).get("ttl").asLong())
                .containsOnly(120_000L);
        api.call("property.delete", "path", at("d"), "trashBin", true, "trashBinTimeToLive", "0d")
                .refused(400, "invalid_parameter", "from 1");
        call("property.lock.put", "path", at("d"), "ttl", "0.5ms");
        eventually(false, () -> get("d").get("locked").asBoolean());
    }
}
