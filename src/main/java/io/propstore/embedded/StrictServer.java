package io.propstore.embedded;

import java.io.File;
import java.nio.ByteBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIOErrorException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.io.SequentialFileFactory;
import org.apache.activemq.artemis.core.io.nio.NIOSequentialFileFactory;
import org.apache.activemq.artemis.core.paging.PagingStoreFactory;
import org.apache.activemq.artemis.core.paging.impl.PagingStoreFactoryNIO;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;

/**
 * An Artemis server that acknowledges no message which it could not store. On a full disk the stock one does so in two
 * ways. It takes a partial write to a page file for a whole one. And when a write fails, it begins to stop on another
 * thread, and meanwhile goes on as if that write and the next ones had succeeded.
 */
final class StrictServer extends ActiveMQServerImpl {
    private volatile boolean failed;

    StrictServer(Configuration configuration) {
        super(configuration);
        registerIOCriticalErrorListener((_, _, _) -> disconnectAll());
        registerBrokerPlugin(new RefusalAfterFailure());
    }

    @Override
    protected PagingStoreFactory getPagingStoreFactory() {
        return new PageFiles();
    }

    /** Runs inside the failing write, so each socket is closed before that message's acknowledgement can reach it. */
    private void disconnectAll() {
        failed = true;
        getRemotingService()
                .getConnections()
                .forEach(connection -> connection.getTransportConnection().forceClose());
    }

    /** For a sender that connects again before the server has stopped. */
    private final class RefusalAfterFailure implements ActiveMQServerMessagePlugin {
        @Override
        public void beforeSend(
                ServerSession session,
                Transaction transaction,
                Message message,
                boolean direct,
                boolean noAutoCreateQueue)
                throws ActiveMQException {
            if (failed) {
                throw new ActiveMQIOErrorException("The broker cannot write to its disk");
            }
        }
    }

    /** The stock page files, but with buffers on the heap. Artemis writes those with a call that writes all or fails. */
    private final class PageFiles extends PagingStoreFactoryNIO {
        PageFiles() {
            super(
                    StrictServer.this.getStorageManager(),
                    getConfiguration().getPagingLocation(),
                    getConfiguration().getPageSyncTimeout(),
                    getScheduledPool(),
                    pageExecutorFactory,
                    getConfiguration().isJournalSyncNonTransactional(),
                    getIoCriticalErrorListener(),
                    getConfiguration()::isPurgePageFolders);
        }

        @Override
        protected SequentialFileFactory newFileFactory(String name) {
            return new NIOSequentialFileFactory(
                    new File(getDirectory(), name), false, getIoCriticalErrorListener(), 1) {
                @Override
                public ByteBuffer newBuffer(int size) {
                    return ByteBuffer.allocate(size);
                }
            };
        }
    }
}
