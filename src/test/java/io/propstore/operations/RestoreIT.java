package io.propstore.operations;

import static io.propstore.operations.ReleasedContents.awaitValues;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Programs;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The command {@code restored}, after an external database has been restored by its own means. */
@Tag("long")
@Tag("native")
class RestoreIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String LISTENER =
            "[event.listen: {key: property.*, path: a}, property.schema.put: {path: 'heard/${body.target.value}', value: '${body.target.value}'}]";

    private final OwnPostgres postgres = new OwnPostgres();
    private final OwnBroker broker = new OwnBroker();
    private final Service service = new Service().using(postgres).using(broker).env("PROPSTORE_CLEANUP_EVERY", "1s");
    private final Api api = service.admin();
    private final Path backup = service.folder().resolve("backup");

    @AfterEach
    void stopTheServiceBeforeItsServers() {
        try (postgres;
                broker) {
            service.close();
        }
    }

    @Test
    void noRevisionIsGivenOutTwiceAndTheLogGoesOn() {
        assertThat(restored())
                .containsIgnoringCase("holds no data of Propstore")
                .endsWith("status 1\n");
        broker.stop();
        service.start();
        api.request("PUT", "/api/v3/pipeline:listener", LISTENER).ok();
        long kept = put("1-undelivered");
        service.kill();
        copy(postgres.cluster(), backup);

        // The restored database may be in use already when the command comes.
        service.start();
        long lost = put("lost");
        api.call("namespace.create", "name", "young").ok();
        api.rest("PUT", "a", "lost", "X-Namespace", "young").ok();
        assertThat(restored()).endsWith("status 0\n");
        long lostLater = put("lost later");
        assertThat(lostLater).isGreaterThan(lost + 1_000_000);
        service.kill();

        copy(backup, postgres.cluster());
        assertThat(restored()).endsWith("status 0\n");
        assertThat(restored()).endsWith("status 0\n");
        broker.start();
        try (Amqp amqp = Amqp.admin(broker.port())) {
            List<AmqpMessage> delivered = amqp.receive("propstore.events.main");
            service.start();
            assertThat(put("2-new")).isGreaterThan(lostLater);
            awaitValues(api, "heard/*", "[\"1-undelivered\", \"2-new\"]");
            await().atMost(PATIENCE).until(() -> delivered.size() >= 5);
        }

        for (long revision : List.of(lost, lostLater)) {
            assertIsToldThatItIsLost(revision);
        }
        assertThat(api.call("event.list", "after", kept - 1, "pattern", "a")
                        .ok()
                        .json())
                .extracting(event -> event.at("/payload/target/value").asText())
                .containsExactly("1-undelivered", "2-new");
        assertThat(api.call("property.history", "path", "a").ok().json()).hasSize(2);
        assertThat(api.call("property.get", "path", "a", "revision", kept).ok().text())
                .contains("1-undelivered");

        api.call("namespace.create", "name", "young").ok();
        api.rest("PUT", "a", "new", "X-Namespace", "young").ok();
        assertThat(api.rest("GET", "a", null, "X-Namespace", "young", "If-None-Match", "\"1\"")
                        .text())
                .isEqualTo("new");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(api.get("/q/metrics").text())
                        .contains(
                                "propstore_log_events 6.0",
                                "propstore_dispatch_backlog 0.0",
                                "propstore_relay_backlog 0.0"));
    }

    private void assertIsToldThatItIsLost(long revision) {
        String tag = "\"" + revision + "\"";
        assertThat(api.rest("GET", "a", null, "If-None-Match", tag).text()).isEqualTo("2-new");
        assertThat(api.rest("PUT", "a", "stale", "If-Match", tag).status()).isEqualTo(412);
        api.call("event.list", "after", revision).refused(410, "revision_pruned", "restored");
        api.get("/api/v3/events", "Last-Event-ID", Long.toString(revision)).refused(410, "revision_pruned", "restored");
        api.call("property.get", "path", "a", "revision", revision).refused(410, "revision_pruned", "restored");
    }

    private long put(String value) {
        api.rest("PUT", "a", value).ok();
        return api.call("property.get", "path", "a").ok().json().get("revision").asLong();
    }

    private void copy(Path from, Path to) {
        postgres.stop();
        if (to.toFile().exists()) {
            Scratch.remove(to);
        }
        Programs.run("cp", "-a", from.toString(), to.toString());
        postgres.start();
    }

    /** Returns the command's output, and then its exit status. */
    private String restored() {
        String executable = System.getProperty("native.image.path");
        String program = executable != null
                ? "'" + executable + "'"
                : "'%s/bin/java' -XX:TieredStopAtLevel=1 -jar '%s'"
                        .formatted(System.getProperty("java.home"), Service.JAR);
        return Programs.run(
                "env", "PROPSTORE_DB_URL=" + postgres.url(), "sh", "-c", program + " restored; echo status $?");
    }
}
