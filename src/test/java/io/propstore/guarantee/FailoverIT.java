package io.propstore.guarantee;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Programs;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A replica that outlives its database server. */
@Tag("long")
class FailoverIT extends ApiTest {
    private static OwnPostgres postgres;
    private static OwnBroker broker;
    private static Service replica;

    @BeforeAll
    static void start() {
        postgres = new OwnPostgres();
        broker = new OwnBroker();
        replica = new Service().using(postgres).using(broker).start();
    }

    @AfterAll
    static void stop() {
        replica.kill().close();
        broker.close();
        postgres.close();
    }

    @Override
    protected Api connect() {
        return replica.admin();
    }

    @Test
    void linearizableAStandbyIsNotReadFromUntilItIsPromoted() throws IOException {
        put("a", "kept");
        postgres.restartAsStandby();
        try (Service another = new Service().using(postgres).using(broker)) {
            another.refusesToStart("is a standby");
        }
        api.rest("GET", at("a"), null).refused(503, "unavailable");

        postgres.promote();
        eventually("kept", () -> value("a"));
        assertThat(replica.log()).containsOnlyOnce("cannot be used as the primary");
    }

    @Test
    void aReplicaThatSawLostCommitsStopsEvenIfTheirRevisionsAreInUseAgain() throws IOException {
        put("a", "kept");
        Path backup = postgres.cluster().resolveSibling("backup");
        postgres.stop();
        Programs.run("cp", "-a", postgres.cluster().toString(), backup.toString());
        postgres.start();
        eventually("kept", () -> value("a"));
        long lost = put("a", "lost").get("revision").asLong();
        assertThat(value("a")).isEqualTo("lost");

        try (Service stale = replica;
                Amqp amqp = Amqp.admin(broker.port())) {
            stale.pause();
            postgres.stop();
            Scratch.remove(postgres.cluster());
            Files.move(backup, postgres.cluster());
            postgres.start();
            List<AmqpMessage> events = amqp.receive("propstore.events.main");
            replica = new Service().using(postgres).using(broker).start();
            api = replica.admin();
            assertThat(value("a")).isEqualTo("kept");
            assertThat(put("a", "new").get("revision").asLong()).isEqualTo(lost);

            stale.resume();
            assertThat(stale.awaitExit()).isEqualTo(1);
            assertThat(stale.log()).containsOnlyOnce("The database lacks commits");
            assertThat(put("b", "later").get("revision").asLong())
                    .as("it has skipped the lost revisions")
                    .isGreaterThan(lost + 1_000_000);
            eventually(
                    true,
                    () -> events.stream()
                            .anyMatch(event -> event.bodyAsBinary().toString().contains("\"new\"")));
        }
    }
}
