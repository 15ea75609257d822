package io.propstore.messaging;

import io.propstore.concurrent.Unis;
import io.propstore.trigger.Triggers;
import io.quarkus.logging.Log;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.reactive.messaging.amqp.AmqpConnector;
import io.vertx.mutiny.amqp.AmqpClient;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the listeners from the broker. The connector mends a broken connection, but goes deaf without a sign when the
 * broker closes only the link or the session. So the channel connects anew when announcements keep going unheard.
 */
@Singleton
class TriggerChannel {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Other replicas get their share of the announcements, so a few unheard ones say nothing. */
    private static final int UNHEARD_AT_MOST = 5;

    private final Triggers triggers;
    private final Multi<Message<Object>> messages;
    private final AmqpConnector connector;
    private @Nullable Cancellable subscription;
    private boolean stopped;
    private int unheard;
    private long unheardSince;

    TriggerChannel(
            Triggers triggers,
            @Channel("triggers") Multi<Message<Object>> messages,
            @Connector("smallrye-amqp") AmqpConnector connector) {
        this.triggers = triggers;
        this.messages = messages;
        this.connector = connector;
    }

    void start(@Observes StartupEvent event) {
        subscribe();
    }

    synchronized void stop(@Observes ShutdownEvent event) {
        stopped = true;
        unsubscribe();
    }

    /** Notes that an announcement was sent again because the dispatch cursor lags. */
    synchronized void expectAnnouncement() {
        long now = System.nanoTime();
        if (unheard++ == 0) {
            unheardSince = now;
        }
        if (unheard > UNHEARD_AT_MOST && now - unheardSince >= PATIENCE.toNanos() && subscription != null) {
            Log.warn("Nothing arrives from the broker's queue propstore.triggers, so listeners wait. Connecting again");
            unsubscribe();
            Unis.each(connector.getClients(), AmqpClient::close)
                    .ifNoItem()
                    .after(PATIENCE)
                    .fail()
                    .subscribe()
                    .with(closed -> subscribe(), alreadyBroken -> subscribe());
        }
    }

    private synchronized void subscribe() {
        unheard = 0;
        if (!stopped) {
            subscription =
                    messages.subscribe().with(this::receive, failure -> Log.warn("The trigger channel ended", failure));
        }
    }

    private void unsubscribe() {
        if (subscription != null) {
            subscription.cancel();
            subscription = null;
        }
    }

    /** Acknowledges at once: the relay announces again for as long as the dispatch cursor lags. */
    private void receive(Message<Object> message) {
        synchronized (this) {
            unheard = 0;
        }
        Announcement.of(message.getPayload())
                .ifPresent(told -> triggers.dispatchUpTo(told.namespace(), told.revision()));
        var _ = message.ack();
    }
}
