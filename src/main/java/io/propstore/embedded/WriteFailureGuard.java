package io.propstore.embedded;

import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIOErrorException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.io.IOCriticalErrorListener;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;

/**
 * Keeps the broker from accepting a message that it could not store. When a write to a page file fails, Artemis begins
 * to stop on another thread, and meanwhile goes on as if that write and the next ones had succeeded.
 */
final class WriteFailureGuard implements IOCriticalErrorListener, ActiveMQServerMessagePlugin {
    private final ActiveMQServer server;
    private volatile boolean failed;

    private WriteFailureGuard(ActiveMQServer server) {
        this.server = server;
    }

    static void install(ActiveMQServer server) {
        var guard = new WriteFailureGuard(server);
        server.registerIOCriticalErrorListener(guard);
        server.registerBrokerPlugin(guard);
    }

    /** Runs inside the failing write, so each socket is closed before that message's acknowledgement can reach it. */
    @Override
    public void onIOException(Throwable cause, String message, String file) {
        failed = true;
        server.getRemotingService()
                .getConnections()
                .forEach(connection -> connection.getTransportConnection().forceClose());
    }

    /** For a sender that connects again before the broker has stopped. */
    @Override
    public void beforeSend(
            ServerSession session, Transaction transaction, Message message, boolean direct, boolean noAutoCreateQueue)
            throws ActiveMQException {
        if (failed) {
            throw new ActiveMQIOErrorException("The broker cannot write to its disk");
        }
    }
}
