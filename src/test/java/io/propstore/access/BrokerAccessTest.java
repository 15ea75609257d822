package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.testing.Amqp;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.amqp.AmqpReceiverOptions;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BrokerAccessTest extends AccessTest {
    private int port;
    private String namespace;
    private String events;
    private Member reader;

    @BeforeEach
    void enterOwnNamespace() {
        port = URI.create(ConfigProvider.getConfig().getValue("propstore.amqp.url", String.class))
                .getPort();
        namespace = newNamespace();
        events = "propstore.events." + namespace;
        reader = userIn(namespace, wholeNamespace("read"));
    }

    @Test
    void onlyWhoMayReadAWholeNamespaceGetsIn() {
        Member partial = userIn(namespace, allow("**", "read"));
        Member denied = userIn(namespace, wholeNamespace("read"), deny("a", "read"));
        Member writer = userIn(namespace, wholeNamespace("write", "manage"));

        for (Member member : List.of(partial, denied, writer)) {
            assertThatThrownBy(() -> connect(member).close()).hasStackTraceContaining("Sasl");
        }
        assertThatThrownBy(() -> new Amqp(port, partial.name(), reader.token()).close())
                .hasStackTraceContaining("Sasl");
    }

    @Test
    void aReaderReceivesTheEventsOfItsNamespaceAndCanDoNothingElse() {
        try (Amqp admin = Amqp.admin(port);
                Amqp amqp = connect(reader)) {
            List<AmqpMessage> received = amqp.receive(events);
            for (String address : List.of(
                    "propstore.events.main",
                    "propstore.events.#",
                    "/queues/propstore.triggers",
                    "propstore.events.main::" + dir,
                    "activemq.notifications",
                    "other")) {
                assertRefused(reader, other -> other.receive(address));
            }
            for (String address : List.of(events, "/queues/propstore.triggers", "activemq.management")) {
                assertRefused(reader, other -> other.send(address, "forged"));
            }
            admin.send(events, "real");

            eventually(List.of("real"), () -> bodies(received));
        }
    }

    @Test
    void aSubscriptionIsItsOwnersAlone() {
        try (Amqp amqp = connect(reader)) {
            amqp.receive(events, durable());
        }
        try (Amqp admin = Amqp.admin(port)) {
            admin.send(events, "kept");
        }
        Member colleague = userIn(namespace, wholeNamespace("read"));
        Member stranger = user(wholeNamespace("read"));

        try (Amqp same = connect(colleague);
                Amqp other = connect(stranger);
                Amqp admin = Amqp.admin(port)) {
            other.receive("propstore.events.main", durable());
            List<List<AmqpMessage>> received = List.of(
                    same.receive(events, durable()), same.receive(events + "::" + reader.name() + "/test." + dir));
            admin.send(events, "later");

            received.forEach(each -> eventually(List.of("later"), () -> bodies(each)));
        }
        try (Amqp amqp = connect(reader)) {
            List<AmqpMessage> received = amqp.receive(events, durable());
            eventually(List.of("kept", "later"), () -> bodies(received));
        }
    }

    @Test
    void aGlobalSharedSubscriptionIsSharedAmongOneUsersConnectionsOnly() {
        AmqpReceiverOptions shared = durable().addCapability("shared").addCapability("global");
        try (Amqp first = connect(reader);
                Amqp second = connect(reader);
                Amqp colleague = connect(userIn(namespace, wholeNamespace("read")));
                Amqp admin = Amqp.admin(port)) {
            List<AmqpMessage> one = first.receive(events, shared);
            List<AmqpMessage> two = second.receive(events, shared);
            List<AmqpMessage> all = colleague.receive(events, shared);

            admin.send(events, "a");
            admin.send(events, "b");

            eventually(List.of(1, 1, 2), () -> List.of(one.size(), two.size(), all.size()));
        }
    }

    @Test
    void aReaderCannotTurnTheAddressIntoAWorkQueue() {
        assertRefused(reader, amqp -> amqp.receive(events, new AmqpReceiverOptions().addCapability("queue")));

        try (Amqp admin = Amqp.admin(port)) {
            List<AmqpMessage> first = admin.receive(events);
            List<AmqpMessage> second = admin.receive(events);
            admin.send(events, "both");
            eventually(List.of(1, 1), () -> List.of(first.size(), second.size()));
        }
    }

    @Test
    void aReaderHasALimitedNumberOfSubscriptions() {
        try (Amqp amqp = connect(reader)) {
            IntStream.range(0, 32).forEach(each -> amqp.receive(events));
            assertRefused(reader, other -> other.receive(events));
        }
    }

    @Test
    void aReaderIsDroppedWhenItsTokenItsRightOrItsNamespaceGoes() {
        Member narrowed = userIn(namespace, wholeNamespace("read"));
        Member moved = userIn(namespace, wholeNamespace("read"));
        Member staying = userIn(namespace, wholeNamespace("read"));
        List<Amqp> clients =
                Stream.of(reader, narrowed, moved, staying).map(this::connect).toList();
        try {
            clients.forEach(client -> client.receive(events));
            call("iam.token.revoke", "id", reader.tokenId());
            regrant(narrowed, wholeNamespace("read"), deny("a", "read"));
            call("iam.user.put", "name", moved.name(), "roles", moved.name(), "namespace", "main");

            eventually(
                    List.of(true, true, true, false),
                    () -> clients.stream().map(Amqp::isDisconnected).toList());
        } finally {
            clients.forEach(Amqp::close);
        }
    }

    private void assertRefused(Member member, Consumer<Amqp> attempt) {
        try (Amqp amqp = connect(member)) {
            assertThatThrownBy(() -> attempt.accept(amqp)).isNotInstanceOf(io.smallrye.mutiny.TimeoutException.class);
        }
    }

    private Amqp connect(Member member) {
        return new Amqp(port, member.name(), member.token());
    }

    private AmqpReceiverOptions durable() {
        return new AmqpReceiverOptions().setDurable(true).setLinkName(dir);
    }

    private static List<String> bodies(List<AmqpMessage> messages) {
        return messages.stream().map(AmqpMessage::bodyAsString).toList();
    }
}
