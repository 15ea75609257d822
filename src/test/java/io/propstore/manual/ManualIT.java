package io.propstore.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.Api;
import io.propstore.testing.Programs;
import io.propstore.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the curl examples as a reader would: page after page, against one service. So each
 * page keeps to folders and names of its own, and counts on no revision or run id.
 */
class ManualIT {
    private static final Service SERVICE = new Service();

    @BeforeAll
    static void start() throws IOException {
        Files.createSymbolicLink(
                SERVICE.folder().resolve("examples"), Path.of("examples").toAbsolutePath());
        SERVICE.start();
    }

    @AfterAll
    static void stop() {
        SERVICE.close();
    }

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> files = Stream.concat(Files.list(Path.of(".")), Files.list(Path.of("docs")))) {
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".md")
                        && !Example.in(Files.readString(file)).isEmpty()) {
                    pages.add(file.normalize());
                }
            }
        }
        return pages;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void theExamplesDoWhatThePageSays(Path page) throws Exception {
        for (Example example : Example.in(Files.readString(page))) {
            if (example.isGet() && !example.expected().isEmpty()) {
                // It may be asking for the work of a listener, which runs after the write was answered.
                await().atMost(Duration.ofSeconds(20))
                        .pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(50))
                        .untilAsserted(() -> check(page, example));
            } else {
                check(page, example);
            }
        }
    }

    @Test
    void theReceiverPrintsTheEvents() throws Exception {
        Programs.require("/usr/lib/python3/dist-packages/proton");
        Path output = SERVICE.folder().resolve("receiver-output");
        Process receiver = new ProcessBuilder(
                        "/usr/bin/python3",
                        "examples/receive.py",
                        Api.ADMIN_TOKEN,
                        "amqp://localhost:" + SERVICE.amqpPort())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            awaitText(output, "Waiting for events");
            SERVICE.admin().rest("PUT", "received/greeting", "Hello").ok();
            awaitText(output, "\"path\":\"/pipeforce/main/received/greeting\"");
        } finally {
            receiver.destroy();
        }
    }

    private static void awaitText(Path file, String text) {
        await().atMost(Duration.ofSeconds(20))
                .untilAsserted(() -> assertThat(file).content().contains(text));
    }

    private static void check(Path page, Example example) throws Exception {
        String command = example.command().replaceAll("(localhost|127\\.0\\.0\\.1):8080", "$1:" + SERVICE.port());
        Path output = SERVICE.folder().resolve("example-output");
        ProcessBuilder builder = new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
                .directory(SERVICE.folder().toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("PROPSTORE", "http://localhost:" + SERVICE.port());
        builder.environment().put("TOKEN", Api.ADMIN_TOKEN);
        builder.environment().put("no_proxy", "localhost,127.0.0.1");
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(1, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        int status = process.waitFor();
        String text = new String(Files.readAllBytes(output), UTF_8);
        String where = page + ":" + example.line() + "\n" + example.command() + "\n";
        assertThat(status).as("%s%s", where, text).isZero();
        example.expected().forEach(expected -> assertThat(text).as("%s", where).contains(expected));
    }
}
