package io.propstore.embedded;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.apache.activemq.artemis.api.core.BaseInterceptor;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.protocol.amqp.broker.ActiveMQProtonRemotingConnection;
import org.apache.activemq.artemis.protocol.amqp.broker.ProtonProtocolManager;
import org.apache.activemq.artemis.protocol.amqp.broker.ProtonProtocolManagerFactory;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConnectionContext;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConstants;
import org.apache.activemq.artemis.spi.core.protocol.ConnectionEntry;
import org.apache.activemq.artemis.spi.core.protocol.ProtocolManager;
import org.apache.activemq.artemis.spi.core.remoting.Acceptor;
import org.apache.activemq.artemis.spi.core.remoting.Connection;
import org.apache.activemq.artemis.utils.uri.BeanSupport;

/** Artemis's AMQP protocol with a {@link UserConnection} behind each client, for which it has no other hook. */
@SuppressWarnings("rawtypes") // As Artemis declares its interceptors.
final class UserProtocol extends ProtonProtocolManagerFactory {
    @Override
    public ProtocolManager createProtocolManager(
            ActiveMQServer server,
            Map<String, Object> parameters,
            List<BaseInterceptor> incoming,
            List<BaseInterceptor> outgoing)
            throws Exception {
        ProtonProtocolManager manager = new ProtonProtocolManager(this, server, incoming, outgoing) {
            @Override
            public ConnectionEntry createConnectionEntry(Acceptor acceptor, Connection transport) {
                return accept(this, transport);
            }
        };
        return BeanSupport.setData(manager, parameters);
    }

    /** Sets up an incoming connection as Artemis does with its default settings. */
    private static ConnectionEntry accept(ProtonProtocolManager manager, Connection transport) {
        ActiveMQServer server = manager.getServer();
        long idleMillis = ActiveMQClient.DEFAULT_CONNECTION_TTL;
        UserConnection callback = new UserConnection(
                manager, transport, server.getExecutorFactory().getExecutor());
        AMQPConnectionContext context = new AMQPConnectionContext(
                manager,
                callback,
                server.getNodeID().toString(),
                (int) idleMillis,
                manager.getMaxFrameSize(),
                AMQPConstants.Connection.DEFAULT_CHANNEL_MAX,
                server.getConfiguration().isAmqpUseCoreSubscriptionNaming(),
                server.getScheduledPool(),
                true,
                null,
                null,
                null,
                null);
        Executor executor = server.getExecutorFactory().getExecutor();
        ActiveMQProtonRemotingConnection connection =
                new ActiveMQProtonRemotingConnection(manager, context, transport, executor);
        connection.addFailureListener(callback);
        connection.addCloseListener(callback);
        callback.setProtonConnectionDelegate(connection);
        return new ConnectionEntry(connection, executor, System.currentTimeMillis(), idleMillis);
    }
}
