package io.propstore.embedded;

import io.propstore.problem.Problem;
import java.util.Set;
import javax.security.auth.Subject;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.utils.CompositeAddress;

/** Disconnects whoever has lost a token or a right. Artemis asks only when a receiver attaches. */
final class RightsGuard implements Runnable {
    private final ActiveMQServer server;
    private final BrokerLogin login;

    RightsGuard(ActiveMQServer server, BrokerLogin login) {
        this.server = server;
        this.login = login;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A connection that stays open is found again in the next round.
    public void run() {
        server.getSessions().stream()
                .filter(session -> !isStillAllowed(session))
                .map(ServerSession::getRemotingConnection)
                .distinct()
                .forEach(connection -> connection.asyncFail(
                        new ActiveMQSecurityException("The token or the right to receive is gone")));
    }

    private boolean isStillAllowed(ServerSession session) {
        Subject subject;
        try {
            subject = login.logIn(session.getUsername(), session.getPassword());
        } catch (Problem _) {
            // The rights cannot be confirmed for now, which is no sign that they are gone.
            return true;
        }
        return subject != null
                && session.getServerConsumers().stream()
                        .allMatch(consumer -> login.authorize(subject, Set.of(), CheckType.CONSUME, target(consumer)));
    }

    private static String target(ServerConsumer consumer) {
        return CompositeAddress.toFullyQualified(consumer.getQueueAddress(), consumer.getQueueName())
                .toString();
    }
}
