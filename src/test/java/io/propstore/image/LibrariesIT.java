package io.propstore.image;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Service;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Uses what a native image loses unless it is told to keep it: resources, messages, zones, charsets and classes loaded by name. */
class LibrariesIT extends ApiTest {
    private static final String SCHEMA = JSON + "; type=schema";

    @Override
    protected Api connect() {
        return Service.shared().admin();
    }

    @ParameterizedTest
    @CsvSource({
        "http://json-schema.org/draft-07/schema#",
        "https://json-schema.org/draft/2019-09/schema",
        "https://json-schema.org/draft/2020-12/schema"
    })
    void aSchemaOfEachDraftChecksValuesAndNamesTheirFaults(String draft) {
        put("schema", """
                {"$schema": "%s", "required": ["name"], "properties": {"name": {"pattern": "^\\\\p{L}+$"}}}
                """.formatted(draft), "type", SCHEMA);
        put("person", Map.of("name", "Åse"), "schema", at("schema"));

        api.rest("PUT", at("person"), "{}", "Content-Type", JSON)
                .refused(400, "invalid_value", "required property 'name'");
        api.rest("PUT", at("person"), "{\"name\": \"1\"}", "Content-Type", JSON)
                .refused(400, "invalid_value", "pattern");
        api.rest("PUT", at("broken"), "{\"$schema\": \"" + draft + "\", \"type\": 5}", "Content-Type", SCHEMA)
                .refused(400, "invalid_value");
    }

    @Test
    void aQueryIsParsedAndRunAndItsMistakesAreNamed() {
        put("a", Map.of("total", 2, "city", "Tromsø"));
        put("b", Map.of("total", 5, "city", "Oslo"));

        assertThat(call(
                                "property.query",
                                "from",
                                at("*"),
                                "select",
                                "upper(value::json ->> 'city') AS city",
                                "where",
                                "(value::json ->> 'total')::int BETWEEN 1 AND 3")
                        .toString())
                .contains("TROMSØ")
                .doesNotContain("OSLO");
        assertThat(api.call("property.query", "from", at("*"), "where", "total = = 1")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void aJobFiresInItsZone() {
        save("job", """
                - job: {schedule: "* * * * * *", zone: Asia/Kathmandu}
                - property.schema.put: {path: "%%/fired", value: "yes"}
                """);
        eventually("yes", () -> value("fired"));
        call("property.schema.delete", "path", at("job"));

        attempt("- job: {schedule: DAILY, zone: Asia/Katmanduu}").refused(400, "invalid_pipeline", "Did you mean");
    }

    @Test
    void datesAreFormattedWithIsoWeeksAndEnglishNames() {
        assertThat(result("- set: \"${@date.format('2026-12-28T12:00:00Z', 'YYYY-ww EEEE MMMM')}\"")
                        .asText())
                .isEqualTo("2026-53 Monday December");
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1,Ärger", "windows-1252,5 €", "Shift_JIS,東京", "KOI8-R,Мир", "UTF-16,Tromsø"})
    void textIsDecodedByItsCharset(String charset, String text) {
        byte[] bytes = text.getBytes(Charset.forName(charset));
        api.rest("PUT", at("text"), bytes, "Content-Type", "text/plain; charset=" + charset)
                .ok();
        api.upload(
                        "property.attachment.put",
                        bytes,
                        "text/plain; charset=" + charset,
                        "path",
                        at("text"),
                        "name",
                        "a.txt")
                .ok();

        assertThat(value("text")).isEqualTo(text);
        assertThat(result("[property.attachment.content: {path: '%%/text', name: a.txt}, set: '${body}!']")
                        .asText())
                .isEqualTo(text + "!");
    }

    @Test
    void everyFileOfTheConsoleIsServedWhole() throws IOException {
        Path root = Path.of("target/classes/META-INF/resources");
        List<Path> files;
        try (Stream<Path> all = Files.walk(root)) {
            files = all.filter(Files::isRegularFile).toList();
        }
        assertThat(files)
                .hasSizeGreaterThan(50)
                .allSatisfy(file -> assertThat(file)
                        .hasBinaryContent(
                                api.get("/" + root.relativize(file)).ok().bytes()));
    }

    @Test
    void theDescriptionsAndMetricsAreServed() {
        assertThat(api.get("/q/openapi").ok().text()).contains("/api/v3/command/property.put");
        assertThat(api.get("/schemas/pipeline.json").ok().text()).contains("property.put");
        assertThat(api.get("/q/metrics").ok().text()).contains("propstore_", "jvm_memory_used_bytes");
    }

    @Test
    void theStartWarnsOfNothing() {
        String log = Service.shared().log();
        assertThat(log.lines().findFirst())
                .hasValueSatisfying(line -> assertThat(line).endsWith("Propstore is running"));
        assertThat(log).doesNotContain("WARNING", "Caffeine");
    }
}
