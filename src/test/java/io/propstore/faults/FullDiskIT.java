package io.propstore.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.embedded.DataFolder;
import io.propstore.embedded.EmbeddedPostgres;
import io.propstore.embedded.ReleasedFolder;
import io.propstore.operations.ReleasedContents;
import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.Reply;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import io.vertx.amqp.AmqpReceiverOptions;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The disk under an embedded server fills up, and later has room again. */
@Tag("jvm")
@Tag("long")
@EnabledOnOs(OS.LINUX)
class FullDiskIT {
    private static final String EVENTS = "propstore.events.main";
    private static final AmqpReceiverOptions DURABLE =
            new AmqpReceiverOptions().setDurable(true).setLinkName("away");
    private static final String LISTENER =
            "[event.listen: {key: property.created, path: bell}, property.schema.put: {path: heard, value: 'yes'}]";

    @AutoClose
    private final Service service = ReleasedContents.service();

    private final Api api = service.admin();
    private final Random random = new Random(1);

    @Test
    void theBrokerComesBackAndItsSubscribersAndListenersMissNothing() throws Exception {
        try (SmallDisk disk = new SmallDisk(service.data().resolve("broker"), 160)) {
            service.start();
            try (Amqp amqp = Amqp.admin(service.amqpPort())) {
                amqp.receive(EVENTS, DURABLE);
            }
            api.request("PUT", "/api/v3/pipeline:listener", LISTENER).ok();
            // From 8 MiB on, each message for the absent subscriber is appended to a file.
            int count = 0;
            while (count < 100) {
                put(count++, 100_000).ok();
            }
            patiently().until(() -> api.get("/q/metrics").text().contains("propstore_relay_backlog 0.0"));

            disk.fillLeaving(0);
            while (count < 120) {
                put(count++, 100_000).ok();
            }
            api.rest("PUT", "bell", "ring").ok();
            assertNotReady("'broker'");

            disk.free();
            patiently().until(() -> api.rest("GET", "heard", null).status() == 200);
            api.get("/q/health/ready").ok();
            try (Amqp amqp = Amqp.admin(service.amqpPort())) {
                List<AmqpMessage> received = amqp.receive(EVENTS, DURABLE);
                List<Long> all = LongStream.rangeClosed(1, count + 3).boxed().toList();
                patiently()
                        .untilAsserted(() -> assertThat(received.stream()
                                        .map(FullDiskIT::revision)
                                        .distinct())
                                .containsExactlyElementsOf(all));
            }
            service.stop();
        }
    }

    @Test
    void aConversionWaitsForRoomAndTheDatabaseComesBackWithEveryAcknowledgedWrite() throws Exception {
        try (SmallDisk disk = new SmallDisk(service.data().resolve("postgres"), 256)) {
            try (ReleasedFolder released = new ReleasedFolder(service.data())) {
                released.execute("CREATE TABLE ballast AS SELECT repeat('x', 1000) FROM generate_series(1, 20000)");
            }
            // The room ends at the old server's start, in initdb, and while the rows are copied.
            for (int room : List.of(0, 10, 50)) {
                disk.fillLeaving(room);
                assertThat(conversionFailure(service.data())).contains("the old database is kept", "No space left");
                assertThat(ReleasedFolder.version(service.data())).isEqualTo("17");
            }
            disk.free();
            service.start();

            disk.fillLeaving(2);
            List<Integer> acknowledged = new ArrayList<>();
            Reply reply;
            while ((reply = put(acknowledged.size(), 500_000)).status() < 300) {
                acknowledged.add(acknowledged.size());
            }
            reply.refused(503, "unavailable");
            assertNotReady("'postgres'");

            disk.free();
            patiently().untilAsserted(() -> put(-1, 500_000).ok());
            api.get("/q/health/ready").ok();
            acknowledged.forEach(number -> assertThat(
                            api.rest("GET", "load/" + number, null).ok().bytes())
                    .hasSize(500_000));
            ReleasedContents.assertIn(api);
            service.stop();
        }
    }

    private void assertNotReady(String folder) {
        Reply ready = api.get("/q/health/ready");
        assertThat(ready.status()).isEqualTo(503);
        assertThat(ready.text()).contains("are free for the folder " + folder);
        api.get("/q/health/live").ok();
    }

    private Reply put(int number, int length) {
        String value = random.ints(length, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        return api.rest("PUT", "load/" + number, value);
    }

    private static String conversionFailure(Path data) {
        try (DataFolder folder = DataFolder.lock(data);
                EmbeddedPostgres _ = EmbeddedPostgres.start(folder, Scratch.CACHE, Scratch.port())) {
            return "none";
        } catch (IOException e) {
            return e.getMessage();
        }
    }

    private static long revision(AmqpMessage message) {
        return Api.json(message.bodyAsBinary().toString()).get("revision").asLong();
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(300));
    }
}
