package io.propstore.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Well-formed JSON that Java's strings and numbers hold badly. */
@QuarkusTest
class UnusualJsonTest extends ApiTest {
    private static final String LONE = "[\"\\uD800\",\"\\uD800x😀\"]";

    @ParameterizedTest
    @ValueSource(strings = {"1e99999999999", "[1e2, -0, 1.10]", "{\"a\": 1, \"a\": 2}", LONE})
    void aListShowsJsonAsItWasWritten(String json) {
        put("a", "\uFEFF" + json, "type", JSON);
        assertThat(api.call("property.value.list", "pattern", at("a")).text()).isEqualTo("[" + json + "]");
    }

    @Test
    void theHalvesOfASurrogatePairDoNotPassAsATagsNameAndValue() {
        put("a", "x");
        attempt("[property.tag.put: {path: '%%/a', name: \"a\\uD800\", value: \"\\uDC00\"}]")
                .refused(400, "invalid_value", "not valid Unicode");
    }

    @Test
    void aLoneSurrogateSurvivesPipelinesEventsAndImports() {
        api.upload("property.import", "{\"path\": \"" + at("a") + "\", \"value\": " + LONE + "}", JSON)
                .ok();
        String answer = attempt("""
                - property.value.get: {path: "%%/a"}
                - property.schema.put: {path: "%%/b", value: "${body}"}
                - event.send: {key: odd, about: "%%/a", payload: "${body}"}
                """).ok().text();
        assertThat(answer).isEqualTo(LONE);
        assertThat(value("b")).isEqualTo(LONE);
        assertThat(events().get(2).get("payload").get(1).textValue()).isEqualTo("\uD800x😀");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\": \"\\uD800\"}", "{\"a\\uD800\": \"\\uDC00\"}", "{\"a\": \"\\u0000\"}"})
    void tagsThatTheDatabaseCannotHoldAreRefused(String tags) {
        api.call("property.search", "tags", tags).refused(400, "invalid_parameter", "tags");
        api.call("property.schema.put", "path", at("a"), "tags", tags).refused(400, "invalid_parameter", "tags");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e99999999999", "100e2147483647"})
    void aNumberThatNoTreeCanHoldIsRefusedWhereOneIsNeeded(String number) {
        put("a", number, "type", JSON);
        attempt("[property.value.get: '%%/a']").refused(400, "invalid_value", "exponent");
        attempt("[property.query: {from: '%%/a'}]").refused(400, "invalid_value", "exponent");
        api.call("event.send", "key", "odd", "payload", number).refused(400, "invalid_value", "exponent");
        api.upload("property.import", "{\"path\": \"a\", \"timeToLive\": " + number + "}", JSON)
                .refused(400, "invalid_value", "exponent");
    }

    @ParameterizedTest
    @CsvSource({"[NaN], Non-standard token 'NaN'.", "// note, comment?", "{, close marker for Object."})
    void aRefusalDoesNotSpeakOfTheParsersSettings(String json, String ending) {
        assertThat(api.call("event.send", "key", "odd", "payload", json)
                        .json()
                        .get("detail")
                        .asText())
                .endsWith(ending);
    }
}
