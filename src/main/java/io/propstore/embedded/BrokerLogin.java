package io.propstore.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.event.EventView;
import io.propstore.path.PathPattern;
import io.propstore.problem.Problem;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.Set;
import javax.security.auth.Subject;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager5;
import org.apache.activemq.artemis.spi.core.security.jaas.UserPrincipal;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/**
 * Who gets into the embedded broker. The service and administrators may do everything. A user who may read a whole
 * namespace may subscribe to its events, and use no subscription but the user's own. Artemis must cache no answer.
 */
final class BrokerLogin implements ActiveMQSecurityManager5 {
    /** Stands for a client that came while the rights could not be confirmed. It may do nothing. */
    private final Subject unconfirmed = new Subject(true, Set.of(new UserPrincipal("unconfirmed")), Set.of(), Set.of());

    private final Subject service = subject(Caller.administrator(BrokerSettings.SERVICE_USER, Caller.MAIN));
    private final Subject admin = subject(Caller.administrator(Caller.ADMIN, Caller.MAIN));
    private final BrokerSettings settings;
    private final BrokerUsers users;
    private final ActiveMQServer server;

    BrokerLogin(BrokerSettings settings, BrokerUsers users, ActiveMQServer server) {
        this.settings = settings;
        this.users = users;
        this.server = server;
    }

    /** The user of a connection; empty if it logged in while the rights could not be confirmed. */
    static Optional<Caller> callerOf(@Nullable Subject subject) {
        return Optional.ofNullable(subject)
                .flatMap(known ->
                        known.getPublicCredentials(Caller.class).stream().findAny());
    }

    /**
     * Artemis asks before every check. While the rights cannot be confirmed, an open connection keeps its user, and a
     * new one passes as nobody: SASL could only call the password wrong, and {@link UserConnection} says to try again.
     */
    @Override
    public @Nullable Subject authenticate(
            @Nullable String user, @Nullable String password, RemotingConnection connection, String domain) {
        try {
            return logIn(user, password);
        } catch (Problem _) {
            return requireNonNullElse(connection.getSubject(), unconfirmed);
        }
    }

    /** The target is an address, followed by a queue where one is concerned. */
    @Override
    public boolean authorize(@Nullable Subject subject, Set<Role> roles, CheckType check, String target) {
        Caller caller = callerOf(subject).orElse(null);
        if (caller == null) {
            return false;
        }
        if (caller.isAdministrator()) {
            return true;
        }
        String address = CompositeAddress.extractAddressName(target);
        if (!address.equals(EmbeddedBroker.EVENTS + caller.namespace())) {
            return false;
        }
        Queue queue = server.locateQueue(CompositeAddress.extractQueueName(target));
        return switch (check) {
            case CREATE_ADDRESS -> true;
            case CREATE_DURABLE_QUEUE, CREATE_NON_DURABLE_QUEUE ->
                queue == null ? subscriptions(caller, address) < users.subscriptions() : owns(caller, queue);
            case CONSUME, BROWSE, DELETE_DURABLE_QUEUE, DELETE_NON_DURABLE_QUEUE ->
                queue != null && owns(caller, queue);
            default -> false;
        };
    }

    @Override
    public boolean validateUser(@Nullable String user, @Nullable String password) {
        return logIn(user, password) != null;
    }

    /** It lacks the address, and Artemis calls {@link #authorize} in its place. */
    @Override
    public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType check) {
        return false;
    }

    /** Throws {@code unavailable} while the rights cannot be confirmed, except for the service and {@code admin}. */
    @Nullable
    Subject logIn(@Nullable String user, @Nullable String password) {
        if (user == null || password == null) {
            return null;
        }
        if (user.equals(BrokerSettings.SERVICE_USER) && matches(password, settings.servicePassword())) {
            return service;
        }
        if (user.equals(Caller.ADMIN) && matches(password, settings.adminToken())) {
            return admin;
        }
        return users.logIn()
                .apply(user, password)
                .filter(caller -> EventView.watching(caller, PathPattern.everything(caller.namespace()))
                        .isWhole())
                .map(BrokerLogin::subject)
                .orElse(null);
    }

    private long subscriptions(Caller caller, String address) {
        return EmbeddedBroker.subscriptions(server)
                .filter(queue -> queue.getAddress().toString().equals(address) && owns(caller, queue))
                .count();
    }

    static boolean owns(Caller caller, Queue queue) {
        return SimpleString.of(caller.id()).equals(queue.getUser());
    }

    /** Artemis notes the principal's name in each queue that is created. */
    private static Subject subject(Caller caller) {
        return new Subject(true, Set.of(new UserPrincipal(caller.id())), Set.of(caller), Set.of());
    }

    private static boolean matches(String given, String expected) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
