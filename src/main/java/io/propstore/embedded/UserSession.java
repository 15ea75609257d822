package io.propstore.embedded;

import io.propstore.access.Caller;
import java.util.concurrent.Executor;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.QueueQueryResult;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPSessionCallback;
import org.apache.activemq.artemis.protocol.amqp.broker.ProtonProtocolManager;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConnectionContext;
import org.apache.activemq.artemis.protocol.amqp.proton.ProtonServerSenderContext;
import org.apache.activemq.artemis.utils.CompositeAddress;

/** A session in which every name of a queue means one of the user's own. */
final class UserSession extends AMQPSessionCallback {
    private final Caller user;
    private final ActiveMQServer server;

    UserSession(
            Caller user,
            UserConnection connection,
            ProtonProtocolManager manager,
            AMQPConnectionContext context,
            Executor executor) {
        super(
                connection,
                manager,
                context,
                connection.getTransportConnection(),
                executor,
                manager.getServer().newOperationContext());
        this.user = user;
        this.server = manager.getServer();
    }

    @Override
    public QueueQueryResult queueQuery(QueueConfiguration query, boolean autoCreate) throws Exception {
        return super.queueQuery(query.setName(own(query.getName())), autoCreate);
    }

    @Override
    public void createUnsharedDurableQueue(
            SimpleString address, RoutingType type, SimpleString queue, SimpleString filter) throws Exception {
        super.createUnsharedDurableQueue(address, type, own(queue), filter);
    }

    @Override
    public void createSharedDurableQueue(
            SimpleString address, RoutingType type, SimpleString queue, SimpleString filter) throws Exception {
        super.createSharedDurableQueue(address, type, own(queue), filter);
    }

    @Override
    public void createSharedVolatileQueue(
            SimpleString address, RoutingType type, SimpleString queue, SimpleString filter) throws Exception {
        super.createSharedVolatileQueue(address, type, own(queue), filter);
    }

    @Override
    public ServerConsumer createSender(
            ProtonServerSenderContext sender, SimpleString queue, String filter, boolean browse, Number priority)
            throws Exception {
        return super.createSender(sender, own(queue), filter, browse, priority);
    }

    @Override
    public void deleteQueue(SimpleString queue) throws Exception {
        super.deleteQueue(own(queue));
    }

    /** A queue that the user has under the plain name keeps it: a temporary one, or one that is older than this rule. */
    private SimpleString own(SimpleString name) {
        SimpleString plain = CompositeAddress.extractQueueName(name);
        Queue queue = server.locateQueue(plain);
        return queue != null && BrokerLogin.owns(user, queue)
                ? name
                : SimpleString.of(UserConnection.scoped(user, plain.toString()));
    }
}
