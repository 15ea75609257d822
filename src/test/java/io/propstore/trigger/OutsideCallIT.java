package io.propstore.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.propstore.testing.Api;
import io.propstore.testing.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Listeners that call a mock of ours on loopback. */
@Tag("long")
class OutsideCallIT extends WithRuns {
    private static final List<String> KEYS = new CopyOnWriteArrayList<>();
    private static final AtomicInteger STATUS = new AtomicInteger();
    private static final int HOLD = 0;

    private static HttpServer mock;
    private static Service service;

    @BeforeAll
    static void start() throws IOException {
        mock = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        mock.createContext("/", OutsideCallIT::answer);
        mock.start();
        service = new Service()
                .env("PROPSTORE_HTTP_ALLOW", "127.0.0.1:" + mock.getAddress().getPort())
                .env("PROPSTORE_RUNS_RETRY_WAIT", "20ms")
                .env("PROPSTORE_RUNS_LEASE", "2s")
                .env("PROPSTORE_LIMIT_LISTENER_CALLS", "3")
                .start();
    }

    @AfterAll
    static void stop() {
        service.close();
        mock.stop(0);
    }

    @Override
    protected Api connect() {
        KEYS.clear();
        return service.admin();
    }

    @BeforeEach
    void saveListener() {
        save("p", """
                pipeline:
                  - event.listen: {key: property.created, path: "%%/in/*"}
                  - foreach: {in: "${ {'x', 'y'} }", as: round}
                  - property.schema.put: {path: "%%/before/${event.payload.target.value}${vars.round}", existStrategy: error}
                  - http.post: {url: "http://127.0.0.1:PORT/hook", body: hello}
                  - property.schema.put: {path: "%%/after/${event.payload.target.value}${vars.round}", existStrategy: error}
                  - foreach.end:
                """.replace("PORT", Integer.toString(mock.getAddress().getPort())));
    }

    @Test
    void aRunResumesAtItsCallAfterACrashAndRepeatsNothingElse() {
        STATUS.set(HOLD);
        put("in/1", "1");
        eventually(1, KEYS::size);
        assertThat(names("before/*")).containsExactly("before/1x");
        awaitRuns("p", "running");
        service.kill();
        STATUS.set(200);
        service.start();
        awaitRuns("p", "done");
        assertThat(names("after/*")).containsExactly("after/1x", "after/1y");
        assertThat(KEYS).hasSize(3);
        assertThat(KEYS.get(1)).isEqualTo(KEYS.get(0)).isNotEqualTo(KEYS.get(2));
    }

    @Test
    void anOverloadedServiceIsTriedMoreOftenThanAFaultyRunIs() {
        STATUS.set(503);
        put("in/1", "1");
        await().atMost(Duration.ofSeconds(30)).until(() -> KEYS.size() > 5);
        STATUS.set(200);
        assertThat(awaitRuns("p", "done").get("attempts").asInt()).isGreaterThan(5);
    }

    @Test
    void aParkedRunIsRetriedFromItsLastCommit() {
        STATUS.set(404);
        put("in/1", "1");
        JsonNode failed = awaitRuns("p", "failed");
        assertThat(KEYS).hasSize(4);
        call("property.delete", "path", at("p"));
        STATUS.set(200);
        call("pipeline.run.retry", "id", failed.get("id"));
        awaitRuns("p", "done");
        assertThat(names("after/*")).containsExactly("after/1x", "after/1y");
    }

    @Test
    void moreRunsThanMayCallAtOnceTakeTurnsAndEachCallsOnce() {
        STATUS.set(200);
        IntStream.range(0, 20).forEach(index -> put("draft/" + index, Integer.toString(index)));
        call("property.copy", "path", at("draft/**"), "to", at("in"));
        eventually(40, () -> names("after/*").size());
        assertThat(KEYS).hasSize(40).doesNotHaveDuplicates();
    }

    private static void answer(HttpExchange exchange) throws IOException {
        int status = STATUS.get();
        KEYS.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
        if (status != HOLD) {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        }
    }
}
