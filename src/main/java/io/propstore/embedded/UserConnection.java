package io.propstore.embedded;

import io.propstore.access.Caller;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPConnectionCallback;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPSessionCallback;
import org.apache.activemq.artemis.protocol.amqp.broker.ProtonProtocolManager;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConnectionContext;
import org.apache.activemq.artemis.protocol.amqp.proton.AmqpSupport;
import org.apache.activemq.artemis.protocol.amqp.proton.handler.ExtCapability;
import org.apache.activemq.artemis.protocol.amqp.sasl.SASLResult;
import org.apache.activemq.artemis.spi.core.remoting.Connection;
import org.apache.qpid.proton.amqp.transport.AmqpError;
import org.apache.qpid.proton.amqp.transport.ConnectionError;
import org.apache.qpid.proton.amqp.transport.ErrorCondition;
import org.jspecify.annotations.Nullable;

/**
 * One client of the broker. Its container id and its subscriptions' names count only among its user's connections, so
 * no user can take another's. Administrators share the broker's own names, since they may use every queue.
 */
final class UserConnection extends AMQPConnectionCallback {
    private final ProtonProtocolManager manager;
    private final Executor executor;
    private final AtomicReference<@Nullable String> registeredContainer = new AtomicReference<>();

    UserConnection(ProtonProtocolManager manager, Connection transport, Executor executor) {
        super(manager, transport, executor, manager.getServer());
        this.manager = manager;
        this.executor = executor;
    }

    /** The broker's name for something that a user has named. No user's id has a slash. */
    static String scoped(Caller user, String name) {
        return user.id() + "/" + name;
    }

    @Override
    public boolean validateConnection(org.apache.qpid.proton.engine.Connection opening, SASLResult login) {
        Caller user =
                BrokerLogin.callerOf(protonConnectionDelegate.getSubject()).orElse(null);
        if (user == null) {
            refuse(
                    opening,
                    new ErrorCondition(
                            ConnectionError.CONNECTION_FORCED, "Your rights cannot be confirmed now. Try again."));
            return false;
        }
        if (user.isAdministrator()) {
            return super.validateConnection(opening, login);
        }
        String container = scoped(user, opening.getRemoteContainer());
        if (!manager.getServer().addClientConnection(container, ExtCapability.needUniqueConnection(opening))) {
            ErrorCondition taken = new ErrorCondition(AmqpError.INVALID_FIELD, "You already use this container id.");
            taken.setInfo(Map.of(AmqpSupport.INVALID_FIELD, AmqpSupport.CONTAINER_ID));
            refuse(opening, taken);
            return false;
        }
        registeredContainer.set(container);
        return true;
    }

    @Override
    public AMQPSessionCallback createSessionCallback(AMQPConnectionContext context) {
        Caller user =
                BrokerLogin.callerOf(protonConnectionDelegate.getSubject()).orElseThrow();
        return user.isAdministrator()
                ? super.createSessionCallback(context)
                : new UserSession(user, this, manager, context, executor);
    }

    @Override
    public void close() {
        String container = registeredContainer.getAndSet(null);
        if (container != null) {
            manager.getServer().removeClientConnection(container);
        }
        super.close();
    }

    private static void refuse(org.apache.qpid.proton.engine.Connection opening, ErrorCondition condition) {
        opening.setProperties(Map.of(AmqpSupport.CONNECTION_OPEN_FAILED, true));
        opening.setCondition(condition);
    }
}
