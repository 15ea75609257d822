package io.propstore.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Service;
import io.vertx.core.Vertx;
import io.vertx.proton.ProtonConnection;
import io.vertx.proton.ProtonServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import org.apache.qpid.proton.amqp.messaging.Accepted;
import org.apache.qpid.proton.amqp.messaging.Rejected;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** No real broker can be told to reject one given message, so this one is made of a real AMQP server and a rule. */
@Tag("long")
class RelayIT extends ApiTest {
    private final Vertx vertx = Vertx.vertx();
    private final Service service = new Service();
    private final List<Long> accepted = new CopyOnWriteArrayList<>();
    private final AtomicInteger rejections = new AtomicInteger();
    private final AtomicInteger triggerLinks = new AtomicInteger();
    private final List<String> hostnames = new CopyOnWriteArrayList<>();
    private volatile LongPredicate rejecting = revision -> false;

    @Override
    protected Api connect() {
        CompletableFuture<Integer> port = new CompletableFuture<>();
        ProtonServer.create(vertx)
                .connectHandler(this::serve)
                .listen(0, "127.0.0.1", server -> port.complete(server.result().actualPort()));
        return service.env("PROPSTORE_AMQP_URL", "amqp://127.0.0.1:" + port.join() + "/tenant")
                .start()
                .admin();
    }

    @AfterEach
    void stop() {
        service.close();
        vertx.close();
    }

    @Test
    void theRelayGoesOnFromARejectedEventAndTheTriggerChannelFromAClosedLink() {
        put("a", "v");
        eventually(List.of(1L), () -> accepted);
        rejecting = revision -> true;
        put("b", "v");
        put("c", "v");
        await().until(() -> rejections.get() >= 3);
        assertThat(api.get("/q/health").ok().json().findValue("backlog").asInt())
                .isEqualTo(2);
        await().atMost(Duration.ofMinutes(1)).until(() -> triggerLinks.get() > 1);
        rejecting = revision -> false;
        eventually(List.of(1L, 2L, 3L), () -> accepted);
        assertThat(service.log())
                .containsOnlyOnce("The broker refused an event")
                .contains("Nothing arrives");
        assertThat(hostnames).containsOnly("vhost:tenant");

        rejecting = revision -> revision == 5 && !accepted.contains(6L);
        result("""
        - property.schema.put: {path: "%%/d", value: v}
        - property.schema.put: {path: "%%/e", value: v}
        - property.schema.put: {path: "%%/f", value: v}
        """);
        eventually(List.of(1L, 2L, 3L, 4L, 6L, 5L, 6L), () -> accepted);
    }

    private void serve(ProtonConnection connection) {
        connection
                .openHandler(opened -> {
                    hostnames.add(connection.getRemoteHostname());
                    connection.open();
                })
                .closeHandler(closed -> connection.close().disconnect())
                .sessionOpenHandler(session -> session.open())
                .senderOpenHandler(sender -> {
                    triggerLinks.incrementAndGet();
                    sender.setSource(sender.getRemoteSource()).open();
                    vertx.setTimer(100, timer -> sender.close());
                })
                .receiverOpenHandler(receiver -> receiver.setTarget(receiver.getRemoteTarget())
                        .setAutoAccept(false)
                        .handler((delivery, message) -> {
                            boolean taken = !message.getAddress().equals("propstore.events.main")
                                    || takes((Long) message.getApplicationProperties()
                                            .getValue()
                                            .get("revision"));
                            delivery.disposition(taken ? Accepted.getInstance() : new Rejected(), true);
                        })
                        .open());
    }

    private boolean takes(long revision) {
        if (rejecting.test(revision)) {
            rejections.incrementAndGet();
            return false;
        }
        accepted.add(revision);
        return true;
    }
}
