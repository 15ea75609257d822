package io.propstore.training;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.propstore.embedded.Passwords;
import io.propstore.embedded.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;

/**
 * Makes the AOT cache, which holds the classes that the service loads and the profiles of its busy methods. It starts a
 * service of its own in a temporary folder, so a running one and its data are not touched.
 */
public final class Training {
    private static final Duration WORK = Duration.ofSeconds(6);
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Path launcher;
    private final Path folder;

    private Training(Path launcher, Path folder) {
        this.launcher = launcher;
        this.folder = folder;
    }

    /** Takes the path of the launcher, and that of the cache to write. */
    @SuppressWarnings("SystemOut") // It speaks to a terminal, and logging is not configured.
    public static void main(String[] arguments) throws InterruptedException {
        try {
            train(Path.of(arguments[0]), Path.of(arguments[1]));
        } catch (IOException e) {
            System.err.println("Propstore cannot train: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void train(Path launcher, Path cache) throws IOException, InterruptedException {
        if (!Files.isWritable(cache.getParent())) {
            throw new IOException("this user may not write to " + cache.getParent());
        }
        Path folder = Files.createTempDirectory("propstore-training-");
        try {
            // A service that starts meanwhile finds the old cache or the new one, and never half of it.
            Path draft = cache.resolveSibling(cache.getFileName() + ".new");
            Files.move(new Training(launcher, folder).run(), draft, StandardCopyOption.REPLACE_EXISTING);
            Files.move(draft, cache, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Returns the cache, which Java writes when the service stops. */
    private Path run() throws IOException, InterruptedException {
        Path cache = folder.resolve("cache.aot");
        Path log = folder.resolve("log");
        int port = Ports.available(Ports.LOOPBACK, 0);
        String token = Passwords.generate();
        ProcessBuilder builder = new ProcessBuilder(launcher.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // The user's settings could lead to a real database.
        builder.environment().keySet().removeIf(name -> name.matches("(PROPSTORE|QUARKUS|OTEL)_.*"));
        builder.environment()
                .putAll(Map.of(
                        "JAVA_OPTS",
                        "-XX:AOTCacheOutput=" + cache.getFileName(),
                        "QUARKUS_HTTP_PORT",
                        Integer.toString(port),
                        "PROPSTORE_AMQP_PORT",
                        "0",
                        "PROPSTORE_ADMIN_TOKEN",
                        token));
        Process service = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(service::destroy));
        try (Workload workload = new Workload(port, token)) {
            awaitReady(service, workload, log);
            workload.run(WORK);
        } finally {
            service.destroy();
            if (!service.waitFor(PATIENCE)) {
                service.destroyForcibly();
            }
        }
        if (Files.notExists(cache)) {
            throw new IOException("Java wrote no cache. " + Files.readString(log));
        }
        return cache;
    }

    private static void awaitReady(Process service, Workload workload, Path log)
            throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!workload.isServiceReady()) {
            if (service.waitFor(Duration.ofMillis(200)) || System.nanoTime() - deadline > 0) {
                throw new IOException("the service did not start. " + Files.readString(log));
            }
        }
    }
}
