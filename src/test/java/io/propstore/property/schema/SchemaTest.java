package io.propstore.property.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class SchemaTest extends ApiTest {
    private static final String SCHEMA = "Application/JSON;type=Schema";
    private static final String PERSON = """
            {"required": ["name"], "properties": {"name": {"type": "string"}, "pets": {"items": {"$ref": "#"}}}}""";

    @Test
    void aSchemaGuardsValuesAndDefaultsAndNamesTheField() {
        putSchema("\uFEFF" + PERSON).ok();
        putGuarded("{\"name\": \"Ada\"}").ok();
        api.rest("PUT", at("a"), "{}").refused(400, "invalid_value", "'name'");
        api.call("property.put", "path", at("a"), "value", "{\"name\": \"\", \"pets\": [{\"name\": 1}]}")
                .refused(400, "invalid_value", "$.pets[0].name");
        api.call("property.schema.put", "path", at("a"), "defaultValue", "{}")
                .refused(400, "invalid_value", "default value");
        api.call("property.schema.put", "path", at("a"), "type", "text/plain", "schema", at("other"))
                .refused(400, "invalid_value", "is missing");
        assertThat(value("a")).isEqualTo("{\"name\": \"Ada\"}");
    }

    @Test
    void theSchemaCountsAsItIsAtEachWrite() {
        putSchema("true").ok();
        putGuarded("1").ok();
        putSchema("{\"minimum\": 2}").ok();
        putGuarded("1").refused(400, "invalid_value", "minimum");
        call("property.delete", "path", at("schema"));
        putGuarded("2").refused(400, "invalid_value", "is missing");
        call("property.schema.put", "path", at("a"), "schema", "", "value", "0");
    }

    @Test
    void textIsCheckedAsAString() {
        putSchema("{\"type\": \"string\", \"maxLength\": 2}").ok();
        put("a", "12", "schema", at("schema"));
        api.rest("PUT", at("a"), "123").refused(400, "invalid_value", "as a string");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"multipleOf": 2}                       | 9007199254740994     | 9007199254740993
            {"multipleOf": 0.01}                    | 0.07                 | 0.075
            {"maximum": 9007199254740992}           | 9007199254740992     | 9007199254740993
            {"minimum": 0.10000000000000000001}     | 0.2                  | 0.1
            {"type": "integer"}                     | 1.0                  | 1.00000000000000000001
            {"uniqueItems": true}                   | [1, "1", [1], {}]    | [{"a": 1}, {"a": 1.0}]
            {"enum": [{"a": 1, "b": 2}, null]}      | {"b": 2.0, "a": 1}   | {"a": 1}
            {"const": [1]}                          | [1.0]                | [true]
            {"pattern": "^\\\\u00e4\\\\d"}          | "ä1x"                | "a1"
            {"pattern": "^\\\\p{Letter}+$"}          | "Tromsø"             | "a1"
            {"pattern": "^[\\\\p{gc=Decimal_Number}\\\\P{Script=Latin}]$"} | "α" | "a"
            {"pattern": "^\\\\p{sc=Grek}\\\\p{Lu}$"} | "αA"                 | "aA"
            {"pattern": "^\\\\ud83d\\\\ude00\\\\u{1F600}\\\\cJ$"} | "😀😀\\n" | "😀😀J"
            {"pattern": "^\\\\\\\\p{2}$"}            | "\\\\pp"             | "pp"
            {"format": "email", "type": "string"}   | "no address"         | 1
            {"allOf": [{"properties": {"a": true}}], "unevaluatedProperties": false} | {"a": 1} | {"a": 1, "b": 2}
            {"$ref": "https://json-schema.org/draft/2020-12/schema"} | {} | {"type": 1}
            {"$id": "https://example.com/s", "$ref": "s#/$defs/n", "$defs": {"n": {"type": "null"}}} | null | 1
            {"$schema": "http://json-schema.org/draft-04/schema#", "minimum": 1, "exclusiveMinimum": true} | 2 | 1
            {"$schema": "http://json-schema.org/draft-06/schema#", "const": 1} | 1 | 2
            {"$schema": "https://json-schema.org/draft-07/schema", "items": [{"const": 1}]} | [1, 2] | [2]
            {"$schema": "https://json-schema.org/draft/2019-09/schema", "dependentRequired": {"a": ["b"]}} | {} | {"a": 1}
            """)
    void aSchemaTellsGoodFromBad(String schema, String good, String bad) {
        putSchema(schema).ok();
        putGuarded(good).ok();
        putGuarded(bad).refused(400, "invalid_value", "does not satisfy");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type": "strnig"}                      | $.type
            {"properties": {"a": {"minimum": "1"}}} | $.properties.a.minimum
            5                                       | not a valid JSON Schema
            null                                    | not a valid JSON Schema
            {"$schema": 7}                          | Known are the drafts
            {"pattern": "(?=a)"}                    | no lookaround
            {"patternProperties": {"(a{999}){999}": true}} | too large
            {"pattern": "\\\\p{Script=Elvish}"}     | Elvish
            {"items": {"$ref": "#/$defs/none"}}     | cannot be resolved
            {"$ref": "#"}                           | without end
            {"multipleOf": 1e999999999}             | exponent
            """)
    void whatIsNoSchemaIsRefused(String schema, String naming) {
        putSchema(schema).refused(400, "invalid_value", naming);
    }

    @Test
    void noReferenceIsFetched(@TempDir Path folder) throws IOException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            String file =
                    Files.writeString(folder.resolve("s.json"), "{}").toUri().toString();
            for (String address : List.of(
                    "http://127.0.0.1:" + server.getAddress().getPort() + "/s", file, "classpath:draft-07/schema")) {
                putSchema("{\"items\": {\"$ref\": \"" + address + "\"}}").refused(400, "invalid_value", "ever fetched");
                putSchema("{\"$schema\": \"" + address + "\"}").refused(400, "invalid_value", "Known are the drafts");
            }
        } finally {
            server.stop(0);
        }
        assertThat(requests).hasValue(0);
    }

    @Test
    void aRunawayCheckEndsAndTheWriterGoesOn() {
        String levels = IntStream.range(0, 60)
                .mapToObj(
                        level -> "\"d%d\": {\"anyOf\": [{\"$ref\": \"#/$defs/d%2$d\"}, {\"$ref\": \"#/$defs/d%2$d\"}]},"
                                .formatted(level, level + 1))
                .collect(Collectors.joining());
        putSchema("{\"items\": {\"$ref\": \"#/$defs/d0\"}, \"$defs\": {" + levels + "\"d60\": false}}")
                .ok();
        putGuarded("[1]").refused(413, "too_large", "schema-time");
        putSchema("{\"items\": {\"$ref\": \"#/items\"}}").ok();
        putGuarded("[1]").refused(400, "invalid_value", "without end");
        putSchema("{\"unevaluatedItems\": {\"$ref\": \"#/none\"}}").ok();
        putGuarded("[1]").refused(400, "invalid_value", "cannot be resolved");
        putGuarded("1e999999999").refused(400, "invalid_value", "exponent");
        api.upload(
                        "property.schema.put",
                        "[" + "0,".repeat(500_000) + "0]",
                        JSON,
                        "path",
                        at("a"),
                        "type",
                        JSON,
                        "schema",
                        at("schema"))
                .refused(413, "too_large", "schema-items");
        putGuarded("[]").ok();
    }

    @Test
    void theDeepestValueCanBeChecked() {
        putSchema("{\"anyOf\": [{\"type\": \"integer\"}, {\"type\": \"array\", \"items\": {\"$ref\": \"#\"}}]}")
                .ok();
        putGuarded("[".repeat(200) + "1" + "]".repeat(200)).ok();
        putSchema("{\"items\":".repeat(199) + "{}" + "}".repeat(199)).ok();
    }

    private Reply putSchema(String schema) {
        return api.call("property.schema.put", "path", at("schema"), "type", SCHEMA, "value", schema);
    }

    private Reply putGuarded(String value) {
        return api.call("property.schema.put", "path", at("a"), "type", JSON, "schema", at("schema"), "value", value);
    }
}
