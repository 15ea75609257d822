package io.propstore.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.propstore.access.Caller;
import io.propstore.access.Grant;
import io.propstore.access.Grants;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.vertx.amqp.AmqpReceiverOptions;
import io.vertx.core.Vertx;
import io.vertx.mutiny.amqp.AmqpMessage;
import io.vertx.proton.ProtonClient;
import io.vertx.proton.ProtonConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.protocol.amqp.proton.AmqpSupport;
import org.apache.qpid.proton.amqp.Symbol;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded broker by itself, with users whose rights the test decides. */
class BrokerUsersTest {
    private static final String EVENTS = "propstore.events.main";

    private final AtomicBoolean confirmed = new AtomicBoolean(true);
    private final AtomicBoolean administrators = new AtomicBoolean();
    private final AtomicInteger refusals = new AtomicInteger();
    private int port;
    private DataFolder data;
    private EmbeddedBroker broker;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        port = Ports.available(Ports.LOOPBACK, 0);
        data = DataFolder.lock(folder);
        broker = EmbeddedBroker.start(
                data, new BrokerSettings(port, "service", Api.ADMIN_TOKEN, 1 << 30), new BrokerUsers(this::logIn, 8));
    }

    @AfterEach
    void stop() throws IOException {
        broker.close();
        data.close();
    }

    @Test
    void whileTheRightsCannotBeConfirmedALoginIsToldToRetryAndOpenConnectionsStay() {
        try (Amqp open = new Amqp(port, "ada", "token");
                Amqp admin = Amqp.admin(port)) {
            confirmed.set(false);
            List<AmqpMessage> received = open.receive(EVENTS);

            assertThatThrownBy(() -> new Amqp(port, "bob", "token").close())
                    .hasStackTraceContaining("amqp:connection:forced");
            int before = refusals.get();
            await().until(() -> refusals.get() > before + 1);
            admin.send(EVENTS, "still here");
            await().until(() -> received.size() == 1);
        }

        confirmed.set(true);
        try (Amqp later = new Amqp(port, "bob", "token")) {
            assertThat(later.isDisconnected()).isFalse();
        }
    }

    @Test
    void aSubscriptionUnderItsPlainNameStaysWithItsOwner() {
        AmqpReceiverOptions durable = new AmqpReceiverOptions().setDurable(true).setLinkName("old");
        administrators.set(true);
        try (Amqp ada = new Amqp(port, "ada", "token")) {
            ada.receive(EVENTS, durable);
        }
        administrators.set(false);

        try (Amqp admin = Amqp.admin(port);
                Amqp bob = new Amqp(port, "bob", "token");
                Amqp ada = new Amqp(port, "ada", "token")) {
            admin.send(EVENTS, "kept");
            List<AmqpMessage> forBob = bob.receive(EVENTS, durable);
            List<AmqpMessage> forAda = ada.receive(EVENTS, durable);
            admin.send(EVENTS, "new");

            await().until(() -> forAda.size() == 2 && !forBob.isEmpty());
            assertThat(forBob).extracting(AmqpMessage::bodyAsString).containsExactly("new");
        }
    }

    @Test
    void aContainerIdThatMustBeSoleIsSoleAmongOneUsersConnections() throws Exception {
        Vertx vertx = Vertx.vertx();
        try {
            ProtonConnection first = openSole(vertx, "ada");

            assertThat(isRefused(first)).isFalse();
            assertThat(isRefused(openSole(vertx, "bob"))).isFalse();
            assertThat(isRefused(openSole(vertx, "ada"))).isTrue();

            first.disconnect();
            await().until(() -> !isRefused(openSole(vertx, "ada")));
        } finally {
            vertx.close().toCompletionStage().toCompletableFuture().get();
        }
    }

    /** Opens a connection as a JMS client with a client id does. */
    private ProtonConnection openSole(Vertx vertx, String user) throws Exception {
        CompletableFuture<ProtonConnection> opened = new CompletableFuture<>();
        ProtonClient.create(vertx)
                .connect(
                        Ports.LOOPBACK,
                        port,
                        user,
                        "token",
                        connected -> connected
                                .result()
                                .setContainer("app")
                                .setDesiredCapabilities(new Symbol[] {AmqpSupport.SOLE_CONNECTION_CAPABILITY})
                                .openHandler(_ -> opened.complete(connected.result()))
                                .open());
        return opened.get(30, TimeUnit.SECONDS);
    }

    private static boolean isRefused(ProtonConnection connection) {
        Map<Symbol, Object> properties = connection.getRemoteProperties();
        return properties != null && properties.containsKey(AmqpSupport.CONNECTION_OPEN_FAILED);
    }

    private Optional<Caller> logIn(String name, String token) {
        if (!confirmed.get()) {
            refusals.incrementAndGet();
            throw ErrorCode.UNAVAILABLE.problem("The database is unavailable.");
        }
        Grant reading = new Grant(PathPattern.everything("main"), Set.of("read"), Set.of());
        List<Grants> bounds = administrators.get() ? List.of() : List.of(new Grants(name, "main", List.of(reading)));
        return Optional.of(new Caller(name, "main", Set.of(), Set.of(), bounds, ""));
    }
}
