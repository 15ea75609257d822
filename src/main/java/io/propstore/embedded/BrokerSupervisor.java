package io.propstore.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Keeps the embedded broker running. Artemis stops for good when a write to its files fails, as on a full disk. A new
 * one is started on the same files once there is room, and the relay then sends what the old one did not accept.
 */
public final class BrokerSupervisor implements Closeable {
    private static final Logger LOG = Logger.getLogger(BrokerSupervisor.class);

    private final ScheduledExecutorService checks = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("broker-supervisor").daemon().factory());
    private final DataFolder folder;
    private final BrokerSettings settings;
    private final BrokerUsers users;
    private volatile EmbeddedBroker broker;
    private boolean closed;

    private BrokerSupervisor(DataFolder folder, BrokerSettings settings, BrokerUsers users) throws IOException {
        this.folder = folder;
        this.settings = settings;
        this.users = users;
        this.broker = EmbeddedBroker.start(folder, settings, users);
    }

    /** Returns once the broker accepts connections. */
    public static BrokerSupervisor start(DataFolder folder, BrokerSettings settings, BrokerUsers users)
            throws IOException {
        var supervisor = new BrokerSupervisor(folder, settings, users);
        var _ = supervisor.checks.scheduleWithFixedDelay(supervisor::restartIfStopped, 1, 1, TimeUnit.SECONDS);
        return supervisor;
    }

    public boolean isRunning() {
        return broker.isRunning();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        checks.shutdown();
        broker.close();
    }

    private synchronized void restartIfStopped() {
        if (closed || !broker.hasStopped() || folder.isFull(EmbeddedBroker.FOLDER)) {
            return;
        }
        LOG.warn("The embedded broker has stopped. Starting it again");
        try {
            broker = EmbeddedBroker.start(folder, settings, users);
        } catch (IOException e) {
            LOG.error(e.getMessage());
        }
    }
}
