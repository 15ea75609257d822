package io.propstore.pipeline.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.propstore.command.Commands;
import io.propstore.pipeline.Pipelines;
import io.propstore.testing.ApiTest;
import io.propstore.yaml.YamlReader;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReferenceTest extends ApiTest {
    static final String REGENERATE = "./mvnw test -Dquick -Dtest=ReferenceTest -Dregenerate";

    private static final Path PAGE = Path.of("docs/commands.md");
    private static final YamlReader.Limits LIMITS = new YamlReader.Limits(100, 10_000, 100_000);

    @Inject
    Commands commands;

    @Inject
    Pipelines pipelines;

    @Test
    void thePageIsUpToDate() throws IOException {
        String page = ReferencePage.of(Description.allOf(commands));
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .withFailMessage("%s is stale. Run: %s", PAGE, REGENERATE)
                .isEqualTo(page);
    }

    @Test
    void theExampleOfEachStepUsesItAndIsValid() {
        assertThat(steps()).allSatisfy(command -> {
            assertThat(command.example())
                    .containsAnyOf(commands.declaration(command.name()).names().toArray(String[]::new));
            assertThatCode(() -> pipelines.parse(command.example())).doesNotThrowAnyException();
        });
    }

    @Test
    void theListHasFlowCommandsAndStoreCommandsWithTheirSchemas() {
        Map<String, JsonNode> listed = call("command.list")
                .valueStream()
                .collect(Collectors.toMap(each -> each.get("name").asText(), each -> each));
        assertThat(listed).containsKeys("if", "job", "http.post", "command.list");
        assertThat(listed.get("property.put")
                        .at("/schema/properties/ifRevision/type")
                        .asText())
                .isEqualTo("integer");
        assertThat(listed.get("fields.add").at("/schema/additionalProperties").asBoolean())
                .isTrue();
    }

    @Test
    void theSchemaForEditorsAcceptsValidPipelinesAndFindsMistakes() throws IOException {
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(
                        api.withToken(null).get("/schemas/pipeline.json").ok().json());
        List<String> valid =
                new ArrayList<>(steps().stream().map(Description::example).toList());
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/pipelines/valid"))) {
            for (Path file : files.toList()) {
                valid.add(Files.readString(file));
            }
        }
        assertThat(valid)
                .allSatisfy(text -> assertThat(schema.validate(
                                YamlReader.read(text, LIMITS).root().data()))
                        .isEmpty());
        assertThat(List.of(
                        "pipelines: []",
                        "[property.putt: {path: a}]",
                        "[log: {colour: red}]",
                        "[property.put: {value: 1}]",
                        "[log: {onError: {tries: 1}}]"))
                .allSatisfy(text -> assertThat(schema.validate(
                                YamlReader.read(text, LIMITS).root().data()))
                        .isNotEmpty());
    }

    @Test
    void eachCommandIsAnOperationInOpenApi() {
        JsonNode paths = api.get("/q/openapi?format=json").ok().json().get("paths");
        for (Description command : Description.allOf(commands)) {
            assertThat(paths.has("/api/v3/command/" + command.name()))
                    .as(command.name())
                    .isEqualTo(command.alone());
        }
        JsonNode path = paths.get("/api/v3/command/property.put").at("/post/parameters/0");
        assertThat(List.of(
                        path.get("name").asText(),
                        path.get("required").asText(),
                        path.at("/schema/type").asText()))
                .containsExactly("path", "true", "string");
    }

    private List<Description> steps() {
        return Description.allOf(commands).stream().filter(Description::step).toList();
    }
}
