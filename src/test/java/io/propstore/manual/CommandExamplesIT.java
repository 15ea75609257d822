package io.propstore.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.propstore.testing.Service;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example of every command. In the native build this shows that each can read its parameters and give its result. */
class CommandExamplesIT extends ApiTest {
    private record Example(String command, String text) {}

    @Override
    protected Api connect() {
        return Service.shared().admin();
    }

    /** The examples of outside calls name hosts that no test may reach. */
    @Test
    void theExampleOfEachStepRunsInAnEmptyNamespace() {
        List<Example> steps = examples(true).stream()
                .filter(example -> !example.command().startsWith("http."))
                .toList();
        assertThat(steps).hasSizeGreaterThan(50);
        SoftAssertions softly = new SoftAssertions();
        for (Example example : steps) {
            String namespace = dir + "-" + steps.indexOf(example);
            call("namespace.create", "name", namespace);
            Reply reply = api.request("POST", "/api/v3/pipeline", example.text(), "X-Namespace", namespace);
            softly.assertThat(reply.status())
                    .as("%s: %s", example.command(), reply)
                    .isEqualTo(200);
        }
        softly.assertAll();
    }

    /** What one example removes, another has made; so a uuid in one stands for the id that the last creation returned. */
    @Test
    void theExampleOfEachOtherCommandRuns(@TempDir Path folder) throws Exception {
        List<Example> ordered = examples(false).stream()
                .sorted(Comparator.comparing(
                                (Example example) -> !example.command().matches(".*(put|create)"))
                        .thenComparing(example -> example.command().matches(".*(delete|revoke)")))
                .toList();
        assertThat(ordered).isNotEmpty();
        String id = "";
        for (Example example : ordered) {
            String script = example.text().replaceAll("id=[0-9a-f-]{36}", "id=" + id);
            ProcessBuilder builder = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script)
                    .directory(folder.toFile())
                    .redirectErrorStream(true);
            builder.environment()
                    .putAll(Map.of(
                            "PROPSTORE", api.base().toString(), "TOKEN", Api.ADMIN_TOKEN, "no_proxy", "127.0.0.1"));
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor())
                    .as("%s: %s", example.command(), output)
                    .isZero();
            if (example.command().endsWith("create")) {
                id = Api.json(output).path("id").asText(id);
            }
        }
    }

    private List<Example> examples(boolean steps) {
        return call("command.list")
                .valueStream()
                .filter(command -> command.get("step").asBoolean() == steps)
                .map((JsonNode command) -> new Example(
                        command.get("name").asText(), command.get("example").asText()))
                .toList();
    }
}
