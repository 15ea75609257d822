package io.propstore.testing;

import static io.propstore.testing.Scratch.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Suppliers;
import io.propstore.embedded.Passwords;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The packaged service as a process, for {@code *IT} tests. It keeps its folder and ports from one start to the next,
 * and {@link #close} ends it and removes the folder. In the native build it is the executable instead, which gets servers
 * of its own where the jar would use its embedded ones.
 */
public final class Service implements AutoCloseable {
    public static final Path JAR = Path.of("target/quarkus-app/quarkus-run.jar").toAbsolutePath();
    public static final Path LAUNCHER = Path.of("target/propstore").toAbsolutePath();

    private static final String NATIVE = System.getProperty("native.image.path");
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Supplier<Service> SHARED = Suppliers.memoize(() -> {
        Service service = new Service();
        Runtime.getRuntime().addShutdownHook(new Thread(service::close));
        return service.start();
    });

    private final Path folder = Scratch.folder();
    private final int port = Scratch.port();
    private final int amqpPort = Scratch.port();
    private final Map<String, String> environment = new HashMap<>(Map.of(
            "QUARKUS_HTTP_PORT", Integer.toString(port),
            "PROPSTORE_AMQP_PORT", Integer.toString(amqpPort),
            "PROPSTORE_ADMIN_TOKEN", Api.ADMIN_TOKEN,
            // A small machine would get one, which hides races between them.
            "QUARKUS_VERTX_EVENT_LOOPS_POOL_SIZE", "2",
            "PROPSTORE_CACHE_DIR", Scratch.CACHE.toString()));
    private final List<String> jvmOptions = new ArrayList<>(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1"));
    private List<String> launcher = List.of();
    private Path jar;
    private Path program;
    private OwnPostgres standInPostgres;
    private OwnBroker standInBroker;
    private Process process;

    /** One running service for all tests that need no setting of their own and never stop it. */
    public static Service shared() {
        return SHARED.get();
    }

    public static boolean isNative() {
        return NATIVE != null;
    }

    /** Sets a variable for the next start; null removes it. */
    public Service env(String name, String value) {
        environment.compute(name, (key, old) -> value);
        return this;
    }

    public Service jvm(String... options) {
        jvmOptions.addAll(List.of(options));
        return this;
    }

    public Service using(OwnPostgres postgres) {
        return env("PROPSTORE_DB_URL", postgres.url());
    }

    public Service using(OwnBroker broker) {
        return env("PROPSTORE_AMQP_URL", broker.url());
    }

    /** Runs {@code java} through another program, such as setsid. */
    public Service through(String... command) {
        launcher = List.of(command);
        return this;
    }

    /** Starts this jar with {@code java -jar}, and not through the launcher. */
    public Service from(Path otherJar) {
        jar = otherJar;
        return this;
    }

    /** Runs this program, with no arguments, in place of the jar. */
    public Service program(Path other) {
        program = other;
        return this;
    }

    /** Returns once the service is ready. */
    public Service start() {
        return launch().awaitReady();
    }

    public Service awaitReady() {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(50)).until(() -> !process.isAlive() || ready());
        assertThat(process.isAlive()).as("%s", log()).isTrue();
        return this;
    }

    /** Starts the process without waiting for it. */
    public Service launch() {
        assertThat(process == null || !process.isAlive())
                .as("the last process has ended")
                .isTrue();
        List<String> command = new ArrayList<>(launcher);
        if (program != null) {
            command.add(program.toString());
        } else if (NATIVE != null) {
            standInForEmbeddedServers();
            command.add(NATIVE);
            jvmOptions.stream()
                    .filter(option -> option.matches("-(Xm|D).*|.*ExitOnOutOfMemoryError"))
                    .forEach(command::add);
        } else if (jar == null) {
            command.add(LAUNCHER.toString());
        } else {
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(jvmOptions);
            command.addAll(List.of("-jar", jar.toString()));
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(PROPSTORE|QUARKUS)_.*|JAVA_TOOL_OPTIONS"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", String.join(" ", jvmOptions));
        builder.environment().putAll(environment);
        process = unchecked(builder::start);
        return this;
    }

    /** Waits for the process to end, and returns its exit status. */
    public int awaitExit() {
        assertThat(unchecked(() -> process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)))
                .as("the process ends: %s", log())
                .isTrue();
        return process.exitValue();
    }

    /** Asserts that a start fails with a single line, which contains each of the texts. */
    public void refusesToStart(String... naming) {
        assertThat(launch().awaitExit()).isEqualTo(1);
        assertThat(log()).hasLineCount(1).startsWith("Propstore cannot start: ").contains(naming);
    }

    /** SIGTERM. */
    public Service stop() {
        process.destroy();
        awaitExit();
        return this;
    }

    /** kill -9. */
    public Service kill() {
        process.destroyForcibly();
        awaitExit();
        return this;
    }

    /** SIGSTOP. */
    public void pause() {
        signal("STOP");
    }

    public void resume() {
        signal("CONT");
    }

    public Service restart() {
        return stop().start();
    }

    public Api admin() {
        return new Api(URI.create("http://127.0.0.1:" + port), environment.get("PROPSTORE_ADMIN_TOKEN"));
    }

    public int port() {
        return port;
    }

    public int amqpPort() {
        return standInBroker == null ? amqpPort : standInBroker.port();
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** The working directory. */
    public Path folder() {
        return folder;
    }

    public Path data() {
        return folder.resolve("data");
    }

    /** All output since the last start. */
    public String log() {
        return unchecked(() -> Files.readString(folder.resolve("log")));
    }

    @Override
    public void close() {
        if (process != null) {
            try {
                stop();
            } finally {
                process.destroyForcibly();
            }
        }
        Stream.of(standInBroker, standInPostgres).filter(Objects::nonNull).forEach(OwnServer::close);
        // After kill -9, PostgreSQL takes a moment to end and to leave its files alone.
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .untilAsserted(() -> Scratch.remove(folder));
    }

    private void signal(String name) {
        Programs.run("sh", "-c", "kill -" + name + " " + process.pid());
    }

    private void standInForEmbeddedServers() {
        if (!environment.containsKey("PROPSTORE_DB_URL")) {
            standInPostgres = new OwnPostgres();
            using(standInPostgres);
            environment.putIfAbsent("PROPSTORE_SECRET_KEY", Passwords.generate());
        }
        if (!environment.containsKey("PROPSTORE_AMQP_URL")) {
            standInBroker = new OwnBroker();
            using(standInBroker);
        }
    }

    private boolean ready() {
        try {
            return admin().get("/q/health/ready").status() == 200;
        } catch (UncheckedIOException e) {
            return false;
        }
    }
}
