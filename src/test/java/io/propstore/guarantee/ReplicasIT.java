package io.propstore.guarantee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.pipeline.MockService;
import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.EventStream;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Reply;
import io.propstore.testing.Service;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** What two replicas owe each other, beyond what the fault harness checks. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("long")
class ReplicasIT extends Guarantees {
    private static OwnPostgres postgres;
    private static OwnBroker broker;
    private static MockService mock;
    private static Service first;
    private static Service second;

    /** The second one's runs can be taken over soon. The first one's move only if it hands them over. */
    @BeforeAll
    static void startTogetherOnAnEmptyDatabase() throws SQLException {
        postgres = new OwnPostgres();
        postgres.execute("ALTER ROLE propstore SET synchronous_commit = off");
        postgres.execute("ALTER ROLE propstore SET default_transaction_isolation = serializable");
        broker = new OwnBroker();
        mock = new MockService(0);
        try (Connection obstacle = postgres.connect()) {
            obstacle.setAutoCommit(false);
            obstacle.createStatement().execute("CREATE TABLE namespace ()");
            first = launch("1h");
            second = launch("2s");
            await("one replica to be migrating, and the other to wait for it")
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> exists("pg_locks WHERE NOT granted")
                            && exists("pg_stat_activity WHERE query LIKE 'SELECT pg_try_advisory%'"));
        }
        first.awaitReady();
        second.awaitReady();
    }

    @AfterAll
    static void stopAll() {
        mock.close();
        first.kill().close();
        second.kill().close();
        broker.close();
        postgres.close();
    }

    @Override
    protected Api connect() {
        mock.received().clear();
        return first.admin();
    }

    @Test
    void exactlyOneMigratesAndNeitherWritesAFileOrLogsAPassword() {
        assertThat(first.log() + second.log())
                .containsOnlyOnce("Successfully applied")
                .doesNotContain(postgres.url(), broker.url());
        assertThat(first.data()).doesNotExist();
    }

    @Test
    void durableCommitsAreFlushedWhateverTheServersDefault() throws SQLException {
        postgres.execute("ALTER TABLE namespace ADD CHECK (current_setting('synchronous_commit') = 'on') NOT VALID");
        api.rest("PUT", at("flushed"), "v").ok();
    }

    @Test
    void aStatementThatHonestlyWaitsIsNotTakenForALostConnection() throws SQLException {
        try (Connection holder = postgres.connect()) {
            holder.setAutoCommit(false);
            holder.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            holder.createStatement().execute("SELECT FROM namespace FOR NO KEY UPDATE");
            CompletableFuture<Reply> write = CompletableFuture.supplyAsync(() -> api.rest("PUT", at("late"), "v"));
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> write.isDone() || exists("pg_locks WHERE waitstart < now() - interval '7s'"));
            holder.commit();
            write.join().ok();
        }
    }

    @Test
    void linearizableARowThatOneReplicaKeepsIsNotUsedOnceTheOtherHasChangedIt() {
        put("a", "old");
        second.admin().rest("PUT", at("a"), "read").ok();
        assertThat(value("a")).isEqualTo("read");

        put("a", "old");
        second.admin().rest("PUT", at("a"), "listed").ok();
        assertThat(call("property.list", "pattern", at("*")).findValuesAsText("value"))
                .containsExactly("listed");

        long kept = put("a", "old").get("revision").asLong();
        second.admin().rest("PUT", at("a"), "compared").ok();
        api.call("property.put", "path", at("a"), "value", "stale", "ifRevision", kept)
                .refused(412, "revision_mismatch");
    }

    @Test
    void orderedLaterRunsForAPropertyWaitForOneThatIsRetried() {
        put("seen", "");
        save("listener", """
                pipeline:
                  - event.listen: {key: "property.*", path: "%%/item/*"}
                  - property.exists: {path: "%%/open", output: "${vars.open}"}
                  - assert: {true: "${vars.open or body.target.value != 'a1'}"}
                  - property.value.get: {path: "%%/seen"}
                  - property.put: {path: "%%/seen", value: "${body}${event.payload.target.value} "}
                """);
        IntStream.rangeClosed(1, 4)
                .forEach(index -> (index % 2 == 0 ? first : second)
                        .admin()
                        .rest("PUT", at("item/a"), "a" + index)
                        .ok());
        put("item/b", "b1");
        eventually("b1 ", () -> value("seen"));
        put("open", "v");
        eventually("b1 a1 a2 a3 a4 ", () -> value("seen"));
    }

    @Test
    void onceForgedAnnouncementsRepeatNoEffect() throws Exception {
        countItems();
        try (Amqp amqp = Amqp.admin(broker.port());
                Load load = new Load(at("item"), first.admin(), second.admin())) {
            for (String forgery : List.of("main 1", "main 999999999999", "main -1", "none 5", "{", "", "main x")) {
                load.awaitMore(10);
                amqp.send("/queues/propstore.triggers", forgery);
            }
        }
        assertEachItemCountedOnce();
    }

    @Test
    void theRelayRunsAndJobsOfASilentReplicaAreTakenOverAndItRepeatsNothingWhenItWakes() {
        CompletableFuture<Void> answer = callOutFrom(second, first);
        save("job", """
                pipeline:
                  - job: {schedule: "* * * * * *"}
                  - property.schema.put: {path: "%%/tick", value: "${@date.now()}"}
                """);
        try (Amqp amqp = Amqp.admin(broker.port())) {
            List<AmqpMessage> events = amqp.receive("propstore.events.main");
            second.pause();
            eventually(2, () -> mock.received().size());
            answer.complete(null);
            eventually("1", () -> value("count"));
            String tick = value("tick");
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> value("tick") != null && !value("tick").equals(tick));
            long last = put("last", "v").get("revision").asLong();
            eventually(
                    true,
                    () -> events.stream()
                            .anyMatch(event -> event.applicationProperties().getLong("revision") == last));
        } finally {
            second.resume();
        }
        call("property.delete", "path", at("job"));
        second.admin().rest("PUT", at("item/2"), "v").ok();
        eventually(
                List.of("done", "done"),
                () -> call("pipeline.run.list", "pipeline", at("caller")).findValuesAsText("status"));
        assertThat(value("count")).isEqualTo("2");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void onSigtermWatchesEndRequestsFinishAndRunsAreHandedOver() throws Exception {
        CompletableFuture<Void> runAnswer = callOutFrom(first, second);
        CompletableFuture<Void> requestAnswer = holdCalls();
        CompletableFuture<Reply> request = CompletableFuture.supplyAsync(() -> attempt("""
                - http.get: {url: "%s/request"}
                - property.schema.put: {path: "%%%%/finished", value: v}
                """.formatted(mock.url())));
        eventually(2, () -> mock.received().size());
        try (EventStream watch = new EventStream(api.base(), Api.ADMIN_TOKEN, "pattern=none")) {
            first.process().destroy();
            assertThat(watch.next().get("code").asText()).isEqualTo("unavailable");
            assertThat(watch.next()).isNull();
        }
        eventually(503, () -> api.get("/q/health/ready").status());
        requestAnswer.complete(null);
        request.join().ok();
        first.awaitExit();

        api = second.admin();
        assertThat(value("finished")).isEqualTo("v");
        eventually("1", () -> value("count"));
        runAnswer.complete(null);
        assertThat(first.log()).doesNotContain("ERROR", "Timed out");
    }

    /** Leaves a run at an outside call of one replica, until the returned future is completed. */
    private CompletableFuture<Void> callOutFrom(Service caller, Service other) {
        CompletableFuture<Void> answer = holdCalls();
        put("count", 0);
        save("caller", """
                pipeline:
                  - event.listen: {key: property.created, path: "%%%%/item/*"}
                  - http.post: {url: "%s/run", body: hello}
                  - property.put: {path: "%%%%/count", value: "${@property.value('%%%%/count') + 1}"}
                """.formatted(mock.url()));
        other.pause();
        try {
            caller.admin().rest("PUT", at("item/1"), "v").ok();
            eventually(1, () -> mock.received().size());
        } finally {
            other.resume();
        }
        return answer;
    }

    private static CompletableFuture<Void> holdCalls() {
        CompletableFuture<Void> answer = new CompletableFuture<>();
        mock.answer(request -> {
            answer.join();
            return MockService.Answer.json(200, "{}");
        });
        return answer;
    }

    private static boolean exists(String rows) throws SQLException {
        try (Connection connection = postgres.connect()) {
            return connection
                    .createStatement()
                    .executeQuery("SELECT FROM " + rows)
                    .next();
        }
    }

    private static Service launch(String lease) {
        return new Service()
                .using(postgres)
                .using(broker)
                .env("PROPSTORE_HTTP_ALLOW", mock.address())
                .env("PROPSTORE_RUNS_LEASE", lease)
                .jvm("-Dquarkus.log.category.\"org.flywaydb\".level=INFO")
                .launch();
    }
}
