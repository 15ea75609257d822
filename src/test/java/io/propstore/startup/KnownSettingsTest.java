package io.propstore.startup;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownSettingsTest {
    private static final KnownSettings KNOWN = new KnownSettings(Set.of(
            "PROPSTORE_EVENTS_KEEP_FOR", "PROPSTORE_LIMIT_VALUE", "PROPSTORE_AMQP_PORT", "PROPSTORE_HTTP_ALLOW"));

    @ParameterizedTest
    @CsvSource({
        "PROPSTORE_EVENT_KEEP_FOR,PROPSTORE_EVENTS_KEEP_FOR",
        "PROPSTORE_LIMIT_VALU,PROPSTORE_LIMIT_VALUE",
        "propstore_limit_valu,PROPSTORE_LIMIT_VALUE",
        "propstore.events.keepFor,PROPSTORE_EVENTS_KEEP_FOR",
        "PROPSTORE_AMPQ_PORT,PROPSTORE_AMQP_PORT"
    })
    void aMisspeltNameIsRefusedWithTheNearestSetting(String given, String nearest) {
        assertThatThrownBy(() -> KNOWN.requireOnlyThese(Stream.of(given)))
                .hasMessageEndingWith(" is not a setting. Did you mean '" + nearest + "'?");
    }

    @Test
    void everySpellingOfASettingAndTheVariablesOfClientsAndKubernetesPass() {
        String names = """
                PROPSTORE_LIMIT_VALUE propstore.events.keep-for propstore.http.allow[1] PROPSTORE_HTTP_ALLOW_0_
                PROPSTORE PROPSTORE_URL PROPSTORE_TOKEN PROPSTORES_X PATH quarkus.http.port
                PROPSTORE_PORT PROPSTORE_SERVICE_HOST PROPSTORE_SERVICE_PORT_HTTP PROPSTORE_PORT_80_TCP PROPSTORE_PORT_80_TCP_ADDR
                PROPSTORE_DB_RW_SERVICE_HOST PROPSTORE_DB_RW_SERVICE_PORT PROPSTORE_DB_RW_PORT PROPSTORE_DB_RW_PORT_5432_TCP_PORT
                """;
        assertThatCode(() -> KNOWN.requireOnlyThese(Stream.of(names.split("\\s+"))))
                .doesNotThrowAnyException();
    }
}
