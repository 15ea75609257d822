package io.propstore.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.Api;
import io.propstore.testing.Programs;
import io.propstore.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("jvm")
class ArchiveIT {
    private static final String NAME = System.getProperty("archive.name");

    @Test
    void unpackedElsewhereItStoresAPropertyAndRunsItsListener() throws IOException {
        try (Service service = new Service()) {
            Path place = Files.createDirectory(service.folder().resolve("with a space"));
            Programs.run("tar", "-xf", "target/" + NAME + ".tar", "-C", place.toString());
            Path home = place.resolve(NAME);
            Path link = Files.createSymbolicLink(service.folder().resolve("propstore"), home.resolve("propstore"));

            Api api = service.program(link).jvm("-XX:AOTMode=on").start().admin();
            api.request("PUT", "/api/v3/pipeline:hello/greeter", """
                    pipeline:
                      - event.listen: {key: property.created, path: hello/people/*}
                      - property.schema.put: {path: hello/greeting, value: "Hello, ${body.target.value}!"}
                    """).ok();
            api.rest("PUT", "hello/people/1", "world").ok();

            await().until(() -> api.rest("GET", "hello/greeting", null).text().equals("Hello, world!"));
            // With AOTMode=on, a cache that no longer fitted the moved files would have ended the start.
            assertThat(service.process().info().commandLine().orElseThrow()).contains("-XX:AOTCache=" + home);
            assertThat(service.log()).doesNotContainIgnoringCase("warning");
            assertThat(service.data().resolve("postgres")).isDirectory();
            assertThat(home.resolve("docs/running.md")).isRegularFile();
            assertThat(home.resolve("examples/shop/load")).isExecutable();
        }
    }

    @Test
    void theJarStartsWithoutTheLauncherAndWithoutAWarning() {
        try (Service service = new Service()) {
            service.from(Service.JAR).start().admin().rest("PUT", "a", "v").ok();
            assertThat(service.log()).doesNotContainIgnoringCase("warning");
        }
    }

    @Test
    void theLauncherFindsAJavaBehindAScript() throws IOException {
        try (Service service = new Service()) {
            Path script = Files.createDirectories(service.folder().resolve("shims/bin"))
                    .resolve("java");
            Files.writeString(script, "#!/bin/sh\nexec '" + System.getProperty("java.home") + "/bin/java' \"$@\"\n");
            Programs.run("chmod", "+x", script.toString());
            service.env("JAVA_HOME", service.folder().resolve("shims").toString())
                    .env("PROPSTORE_LIMIT_VALU", "1K")
                    .refusesToStart("is not a setting");
        }
    }

    @Test
    void theLauncherRefusesAnOlderJava() throws IOException {
        try (Service service = new Service()) {
            Path older = service.folder().resolve("older-java");
            Files.createDirectories(older.resolve("bin"));
            Files.copy(Path.of("/bin/true"), older.resolve("bin/java"));
            Files.writeString(older.resolve("release"), "JAVA_VERSION=\"21.0.8\"\n");
            service.env("JAVA_HOME", older.toString()).refusesToStart("Java 25 or newer", "found 21");
        }
    }
}
