package io.propstore.command.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.access.AccessTest;
import io.propstore.testing.Api;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a property's type, schema and listening when its value arrives in another way. */
@QuarkusTest
class TypesTest extends AccessTest {
    private static final String SCHEMA = "application/json; type=schema";
    private static final String YAML = "application/yaml";
    private static final String CONTENT_TYPE = "Content-Type";
    private static final String LISTENER = "- event.listen: {key: property.created, path: '%%/in/*'}\n- log: x\n";

    @ParameterizedTest
    @ValueSource(strings = {"text/plain;charset=UTF-8", "application/octet-stream", YAML})
    void anotherContentTypeDoesNotRetypeAGuardedProperty(String type) {
        guard("a", Map.of("port", 1));

        api.rest("PUT", at("a"), "{\"port\": \"2\"}", CONTENT_TYPE, type)
                .refused(400, "invalid_value", "its type stays");

        assertThat(get("a").get("type").asText()).isEqualTo(JSON);
    }

    @Test
    void onlyAnExplicitTypeRetypesAGuardedProperty() {
        long asText = put("a", "text").get("revision").asLong();
        put("text", "text");
        guard("a", Map.of("port", 1));

        assertThat(List.of(
                        api.call("property.rollback", "path", at("a"), "revision", asText),
                        api.call("property.copy", "path", at("text"), "to", at("a")),
                        api.request("PUT", "/api/v3/pipeline:" + at("a"), "- log: x"),
                        api.upload(
                                "property.import",
                                List.of(Map.of("path", at("a"), "type", "text/plain")),
                                JSON,
                                "strategy",
                                "update")))
                .allSatisfy(reply -> reply.refused(400, "invalid_value", "its type stays"));

        put("a", "port: 2", "type", YAML);
        assertThat(get("a").get("type").asText()).isEqualTo(YAML);
    }

    @Test
    void aCopyKeepsTheSchemaOfItsTarget() {
        guard("a", Map.of("port", 1));
        put("bad", Map.of("prot", 2));
        put("good", Map.of("port", 2));

        api.call("property.copy", "path", at("bad"), "to", at("a")).refused(400, "invalid_value", "'port'");
        call("property.copy", "path", at("good"), "to", at("a"));

        assertThat(get("a").get("schema").asText()).isEqualTo(MAIN + at("schema"));
    }

    @Test
    void aCopyStartsAndStopsNoListenerUnlessItIsActivated() {
        save("live", LISTENER);
        call("property.copy", "path", at("live"), "to", at("draft"));
        call("property.copy", "path", at("live"), "to", at("draft"));
        call("property.copy", "path", at("draft"), "to", at("live"));
        assertThat(List.of(isEnabled("live"), isEnabled("draft"))).containsExactly(true, false);

        call("property.copy", "path", at("draft"), "to", at("live"), "activate", true);
        assertThat(isEnabled("live")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "port: 1",
                "\uFEFF---\r\n\r\nport: 0x10 #{ not an expression\r\n",
                "base: &base {port: 1}\n<<: *base",
                "{\n\t\"port\": 1\n}"
            })
    void yamlPassesAsTheDataThatItHolds(String text) {
        put("schema", Map.of("type", "object", "required", List.of("port")), "type", SCHEMA);

        put("a", text, "type", "text/yaml", "schema", at("schema"));

        assertThat(value("a")).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            prot: 1                   | 'port'
            port: '1'                 | $.port
            port: [1                  | not well-formed
            port: 1;port: 2           | Line 2
            port: 1;---;prot: 2       | second YAML document
            """)
    void yamlFailsAsTheDataThatItHolds(String lines, String naming) {
        guard("a", "port: 1", "type", YAML);

        api.rest("PUT", at("a"), lines.replace(';', '\n'), CONTENT_TYPE, YAML).refused(400, "invalid_value", naming);
    }

    @Test
    void yamlAliasesCountAsAllThatTheyStandFor() {
        guard("a", "port: 1", "type", YAML);
        StringBuilder text = new StringBuilder("port: &a0 1\n");
        for (int level = 1; level < 40; level++) {
            text.append("k%d: &a%1$d [*a%d, *a%2$d]\n".formatted(level, level - 1));
        }

        api.rest("PUT", at("a"), text.toString()).refused(400, "invalid_value", "aliases written out");
    }

    @Test
    void aCharsetOrAMissingKindNeedsNoRightAndChangesNoType() {
        guard("a", Map.of("port", 1));
        save("listener", LISTENER);
        Api writer = user(allow("**", "write")).api();

        writer.rest("PUT", at("a"), "{\"port\": 2}", CONTENT_TYPE, JSON + "; charset=utf-8")
                .ok();
        writer.rest("PUT", at("schema"), "{}", CONTENT_TYPE, JSON).ok();
        writer.rest("PUT", at("listener"), LISTENER.replace("%%", dir), CONTENT_TYPE, YAML)
                .ok();
        writer.rest("PUT", at("listener"), "- lgo: x", CONTENT_TYPE, "text/yaml")
                .refused(400, "invalid_pipeline");

        assertThat(List.of("a", "schema", "listener"))
                .map(name -> get(name).get("type").asText())
                .containsExactly(JSON, SCHEMA, PIPELINE);
        call("property.schema.put", "path", at("listener"), "type", YAML);
        assertThat(get("listener").get("type").asText()).isEqualTo(YAML);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "windows-1252", "UTF-16", "UTF-16LE"})
    void textIsDecodedByItsCharset(String charset) {
        byte[] bytes = "grüß".getBytes(Charset.forName(charset));
        String type = "text/csv; charset=" + charset;

        api.rest("PUT", at("a"), bytes, CONTENT_TYPE, type).ok();
        api.upload("property.schema.put", bytes, type, "path", at("b")).ok();

        assertThat(List.of(value("a"), value("b"))).containsOnly("grüß");
        Reply read = api.rest("GET", at("a"), null);
        assertThat(List.of(read.text(), read.header(CONTENT_TYPE))).containsExactly("grüß", "text/csv; charset=utf-8");
    }

    @Test
    void bytesThatTheirCharsetDoesNotHaveAreRefused() {
        api.rest("PUT", at("a"), "grüß", CONTENT_TYPE, "text/plain; charset=us-ascii")
                .refused(400, "invalid_value", "us-ascii");
        api.rest("PUT", at("a"), "v", CONTENT_TYPE, "text/plain; charset=klingon")
                .refused(400, "invalid_value", "klingon");
    }

    @Test
    void base64IsStoredAsItWasSent() {
        api.rest("PUT", at("a"), "AAEC\r\n", CONTENT_TYPE, "image/png; encoding=base64")
                .ok();

        Reply read = api.rest("GET", at("a"), null);
        assertThat(read.bytes()).containsExactly(0, 1, 2);
        assertThat(read.header(CONTENT_TYPE)).isEqualTo("image/png");
    }

    @Test
    void xmlIsLabelledAsUtf8WhateverItsDeclarationSays() {
        put("a", "<a/>", "type", "application/xml");
        String xml = "<?xml version='1.0' encoding='ISO-8859-1'?><a>ø</a>";
        api.rest(
                        "PUT",
                        at("a"),
                        xml.getBytes(StandardCharsets.ISO_8859_1),
                        CONTENT_TYPE,
                        "application/xml; charset=ISO-8859-1")
                .ok();

        Reply read = api.rest("GET", at("a"), null);
        assertThat(List.of(read.text(), read.header(CONTENT_TYPE)))
                .containsExactly(xml, "application/xml; charset=utf-8");
    }

    private void guard(String name, Object value, Object... type) {
        put(
                "schema",
                "{\"required\": [\"port\"], \"properties\": {\"port\": {\"type\": \"integer\"}}}",
                "type",
                SCHEMA);
        put(name, value, type);
        call("property.schema.put", "path", at(name), "schema", at("schema"));
    }

    private boolean isEnabled(String name) {
        return get(name).get("enabled").asBoolean();
    }
}
