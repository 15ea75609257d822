package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that was a string in JSON is stored as one, and any other text is JSON source. */
@QuarkusTest
class JsonStringsTest extends ApiTest {
    private static final String COPY = "property.put: {path: '%%/out', value: '${body}'}";

    @BeforeEach
    void createTarget() {
        put("out", "0", "type", JSON);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"42\"", "\"tea\"", "\"\"", "\"null\"", "\"{\\\"a\\\":1}\"", "42", "true", "0.00000003"})
    void aValueThatIsReadAndWrittenBackStaysTheSame(String json) {
        put("in", json, "type", JSON);
        result("[property.value.get: '%%/in', " + COPY + "]");
        assertThat(value("out")).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ${body.zip}                                  => "42"
            ${body.zip.trim()}                           => "42"
            ${body.zip.split('')[0]}                     => "4"
            ${body.zip + body.zip + 1}                   => "42421"
            ${body.keySet()[1]}                          => "7"
            ${body.![key][1]}                            => "7"
            ${@property.values('%%/in')[0].zip}          => "42"
            ${@property.get('%%/in').type}               => "application/json"
            ${@json.load(body.zip)}                      => 42
            ${@json.stringify(body.zip)}                 => "42"
            ${@json.stringify(body)}                     => {"zip":"42","7":true}
            ${@property.get('%%/in').value}              => {"zip": "42", "7": true}
            ${'[' + body.zip + ']'}                      => [42]
            [${body.zip}]                                => [42]
            42                                           => 42
            """)
    void textIsStoredAsAStringOnlyIfItWasOne(String value, String stored) {
        put("in", "{\"zip\": \"42\", \"7\": true}", "type", JSON);
        result("[property.value.get: '%%/in', property.put: {path: '%%/out', value: \"" + value + "\"}]");
        assertThat(value("out")).isEqualTo(stored);
    }

    @Test
    void aTextPropertyGetsTheTextWithoutQuotes() {
        put("in", "\"42\"", "type", JSON);
        result("[property.value.get: '%%/in', property.schema.put: {path: '%%/text', value: '${body}'}]");
        assertThat(value("text")).isEqualTo("42");
    }

    @Test
    void theValueOfAnEnvelopeInAListIsSourceText() {
        put("in", "[1]", "type", JSON);
        result("[property.list: '%%/in', set: '${body[0].value}', " + COPY + "]");
        assertThat(value("out")).isEqualTo("[1]");
    }

    @Test
    void theBodyOfARequestIsParsedJson() {
        save("p", "[" + COPY + "]");
        api.request("POST", "/api/v3/pipeline:" + at("p"), "\"42\"", "Content-Type", JSON)
                .ok();
        assertThat(value("out")).isEqualTo("\"42\"");
    }

    @Test
    void thePayloadOfAnEventIsParsedJson() {
        save("l", "[event.listen: {key: order, path: '%%/in'}, set: '${event.payload.zip}', " + COPY + "]");
        call("event.send", "key", "order", "about", at("in"), "payload", "{\"zip\": \"42\"}");
        eventually("\"42\"", () -> value("out"));
    }

    @Test
    void aRunThatIsRestoredFromItsCheckpointStoresTheSameValues() {
        save("l", """
                pipeline:
                  - event.listen: {key: property.created, path: "%%/in"}
                  - vars:
                      string: ${@json.load(body.target.value)}
                      source: ${body.target.value}
                      literal: "42"
                      decimal: ${10 / 2.5}
                  - property.schema.put: {path: "%%/waiting"}
                  - property.get: {path: "%%/gate", onError: {action: RETRY, times: 1, wait: 1ms}}
                  - foreach: {in: "${vars.entrySet().?[key != 'decimal']}"}
                  - property.schema.put: {path: "%%/copy/${vars.item.key}", type: application/json, value: "${vars.item.value}"}
                  - foreach.end
                  - property.put: {path: "%%/out", value: "${vars.decimal / 8}"}
                """);
        put("in", "\"42\"", "type", JSON);
        // A run that has failed is tried again from its stored checkpoint.
        eventually(
                true,
                () -> call("pipeline.run.list", "pipeline", at("l")).path(0).hasNonNull("error"));
        put("gate", "open");
        eventually("0.5", () -> value("out"));
        assertThat(value("copy/string")).isEqualTo("\"42\"");
        assertThat(value("copy/source")).isEqualTo("\"42\"");
        assertThat(value("copy/literal")).isEqualTo("42");
    }
}
