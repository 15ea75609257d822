package io.propstore.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** A durable Artemis broker that speaks AMQP 1.0 on loopback. It shares the service's heap, so it pages early. */
public final class EmbeddedBroker implements Closeable {
    /** Its place in the data folder. */
    public static final String FOLDER = "broker";

    static final String EVENTS = "propstore.events.";

    private static final String TRIGGERS = "/queues/propstore.triggers";
    private static final long GUARD_MILLIS = 500;
    private static final int KIB = 1024;
    private static final int MIB = 1024 * KIB;

    private final ActiveMQServer server;
    private final List<Future<?>> guards;

    private EmbeddedBroker(ActiveMQServer server, BrokerLogin login, long backlogBytes) {
        this.server = server;
        this.guards = Stream.of(new BacklogGuard(server, backlogBytes), new RightsGuard(server, login))
                .<Future<?>>map(guard -> server.getScheduledPool()
                        .scheduleWithFixedDelay(guard, GUARD_MILLIS, GUARD_MILLIS, TimeUnit.MILLISECONDS))
                .toList();
    }

    /** Returns once the broker accepts connections. */
    public static EmbeddedBroker start(DataFolder folder, BrokerSettings settings, BrokerUsers users)
            throws IOException {
        Configuration configuration = configuration(folder.subfolder(FOLDER), settings.port());
        ActiveMQServer server = new StrictServer(configuration);
        BrokerLogin login = new BrokerLogin(settings, users, server);
        server.setSecurityManager(login);
        server.addProtocolManagerFactory(new UserProtocol());
        server.registerBrokerPlugin(new MulticastOnly());
        try {
            server.start();
            // Nobody may receive them, and one that is sent during the stop is logged as a failure.
            server.getManagementService().enableNotifications(false);
            // Artemis logs a failed activation or bind, and carries on.
            if (!server.isActive()
                    || !server.getRemotingService().getAcceptor("amqp").isStarted()) {
                throw new IllegalStateException("see the log above");
            }
        } catch (Exception e) {
            stop(server);
            throw new IOException("the embedded broker did not start: " + e.getMessage(), e);
        }
        return new EmbeddedBroker(server, login, settings.backlogBytes());
    }

    /** How many subscriptions the address has, with or without a receiver. */
    public int subscriptions(String address) throws Exception {
        return server.getPostOffice()
                .listQueuesForAddress(SimpleString.of(address))
                .size();
    }

    @Override
    public void close() throws IOException {
        guards.forEach(guard -> guard.cancel(false));
        stop(server);
    }

    boolean isRunning() {
        return server.isActive();
    }

    /** Whether it has ended and released its files. */
    boolean hasStopped() {
        return server.getState() == ActiveMQServer.SERVER_STATE.STOPPED;
    }

    private static void stop(ActiveMQServer server) throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException("the embedded broker did not stop: " + e.getMessage(), e);
        }
    }

    static Stream<Queue> subscriptions(ActiveMQServer server) {
        return server.getPostOffice()
                .getAllBindings()
                .filter(QueueBinding.class::isInstance)
                .map(binding -> ((QueueBinding) binding).getQueue())
                .filter(queue -> queue.getAddress().toString().startsWith(EVENTS));
    }

    private static Configuration configuration(Path home, int port) {
        Configuration configuration = new ConfigurationImpl()
                .setName("propstore")
                .addAcceptorConfiguration(acceptor(port))
                // The cluster's user passes every check, and its default password is public.
                .setClusterPassword(Passwords.generate())
                // Rights change, and BrokerLogin answers from memory.
                .setAuthenticationCacheSize(0)
                .setAuthorizationCacheSize(0)
                .setJMXManagementEnabled(false)
                .setCriticalAnalyzer(false)
                .setThreadPoolMaxSize(4)
                .setScheduledThreadPoolMaxSize(1)
                .setJournalType(JournalType.NIO)
                .setJournalDatasync(true)
                .setJournalSyncNonTransactional(true)
                .setJournalFileSize(4 * MIB)
                .setJournalPoolFiles(4)
                .setGlobalMaxSize(16 * MIB)
                // The default stops producers on a disk that is 90% full, however much room that leaves.
                .setMaxDiskUsage(-1)
                .setMinDiskFree(DataFolder.RESERVE_BYTES)
                .addAddressSetting("#", paging())
                .addAddressSetting(EVENTS + "#", routing(RoutingType.MULTICAST))
                .addAddressSetting(TRIGGERS, routing(RoutingType.ANYCAST))
                .addQueueConfiguration(QueueConfiguration.of(TRIGGERS)
                        .setRoutingType(RoutingType.ANYCAST)
                        .setDurable(true));
        configuration.setBrokerInstance(home.toFile());
        return configuration;
    }

    private static TransportConfiguration acceptor(int port) {
        return new TransportConfiguration(
                NettyAcceptorFactory.class.getName(),
                Map.of(
                        "host",
                        Ports.LOOPBACK,
                        "port",
                        port,
                        "protocols",
                        "AMQP",
                        "remotingThreads",
                        1,
                        "useEpoll",
                        false,
                        "useKQueue",
                        false),
                "amqp",
                // The largest event stays in the journal, instead of getting a file and a flush of its own.
                Map.of("saslMechanisms", "PLAIN", "amqpMinLargeMessageSize", 300 * KIB));
    }

    private static AddressSettings paging() {
        return new AddressSettings()
                .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE)
                .setMaxSizeBytes(8 * MIB)
                .setPageSizeBytes(MIB)
                .setMaxReadPageBytes(2 * MIB)
                .setPrefetchPageBytes(MIB)
                // Each property is a message group: without buckets a queue remembers every one that it has seen.
                .setDefaultGroupBuckets(1024)
                .setMaxDeliveryAttempts(-1)
                // "None", said aloud: left unset, each is a warning for every subscription.
                .setDeadLetterAddress(SimpleString.of(""))
                .setExpiryAddress(SimpleString.of(""));
    }

    private static AddressSettings routing(RoutingType type) {
        return new AddressSettings()
                .setDefaultAddressRoutingType(type)
                .setDefaultQueueRoutingType(type)
                .setAutoCreateAddresses(true)
                .setAutoDeleteAddresses(false);
    }
}
