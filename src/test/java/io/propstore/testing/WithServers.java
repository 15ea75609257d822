package io.propstore.testing;

import com.google.common.util.concurrent.Uninterruptibles;
import io.propstore.embedded.BrokerSettings;
import io.propstore.embedded.BrokerUsers;
import io.propstore.embedded.DataFolder;
import io.propstore.embedded.EmbeddedBroker;
import io.propstore.embedded.EmbeddedPostgres;
import io.propstore.embedded.Passwords;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/**
 * Runs the native executable with the servers that the jar would embed, so that a check which was written for the jar can
 * start it. It reads PROPSTORE_DATA_DIR, PROPSTORE_AMQP_PORT and PROPSTORE_ADMIN_TOKEN.
 */
public final class WithServers {
    private WithServers() {}

    /** Takes the executable and its arguments. */
    public static void main(String[] command) throws Exception {
        Map<String, String> given = System.getenv();
        BrokerSettings settings = new BrokerSettings(
                Integer.parseInt(given.get("PROPSTORE_AMQP_PORT")),
                Passwords.generate(),
                given.get("PROPSTORE_ADMIN_TOKEN"),
                1L << 30);
        CountDownLatch closed = new CountDownLatch(1);
        try (DataFolder folder = DataFolder.lock(Path.of(given.get("PROPSTORE_DATA_DIR")));
                EmbeddedPostgres postgres = EmbeddedPostgres.start(folder, Scratch.CACHE, Scratch.port());
                var _ = EmbeddedBroker.start(folder, settings, new BrokerUsers((_, _) -> Optional.empty(), 0))) {
            ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
            builder.environment().put("PROPSTORE_DB_URL", postgres.url());
            builder.environment().put("PROPSTORE_AMQP_URL", settings.url());
            builder.environment().put("PROPSTORE_SECRET_KEY", folder.secret("secret-key"));
            Process service = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                service.destroy();
                Uninterruptibles.awaitUninterruptibly(closed);
            }));
            service.waitFor();
        } finally {
            closed.countDown();
        }
    }
}
