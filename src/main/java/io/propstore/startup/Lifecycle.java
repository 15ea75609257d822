package io.propstore.startup;

import io.propstore.access.AccessLimits;
import io.propstore.access.Users;
import io.propstore.embedded.BrokerUsers;
import io.quarkus.bootstrap.logging.InitialConfigurator;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.vertx.http.HttpServerStart;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Destroyed;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.interceptor.Interceptor;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Makes the components outlive the application on both sides. Static, as they exist before any bean can. */
@Dependent
final class Lifecycle {
    private static final Logger LOG = Logger.getLogger(Lifecycle.class);

    private static volatile @Nullable Components components;

    private Lifecycle() {}

    static synchronized Map<String, String> prepare(StartupSettings settings) throws IOException {
        if (components == null) {
            components = new Components(settings);
            components.prepare();
        }
        return current().properties();
    }

    static void startBroker(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent event,
            Users users,
            AccessLimits limits) {
        try {
            current().startBroker(new BrokerUsers(users::logIn, limits.subscriptions()));
        } catch (IOException e) {
            throw Refusal.of(e);
        }
    }

    static void announce(@ObservesAsync HttpServerStart http) {
        String base =
                "http://" + http.options().getHost() + ":" + http.options().getPort();
        StringBuilder text = new StringBuilder("Propstore is running");
        text.append(line("API", base + "/api/v3")).append(line("Console", base + "/"));
        current().summary().forEach((name, place) -> text.append(line(name, place)));
        LOG.info(text);
    }

    /** Left alone, the scheduler goes on starting jobs after Hibernate has closed. */
    static void stopJobs(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) ShutdownEvent event, Scheduler scheduler) {
        if (scheduler.isStarted()) {
            scheduler.pause();
        }
    }

    /** Comes after every shutdown observer and the closing of the pools, and also when the start fails. */
    static synchronized void stop(@Observes @Destroyed(ApplicationScoped.class) Object event) throws IOException {
        Components running = components;
        components = null;
        if (running != null) {
            running.close();
        }
    }

    /** When a start fails before logging is configured, Quarkus prints all that it has held back, at any level. */
    static Refusal alone(Refusal refusal) {
        if (LaunchMode.current() == LaunchMode.NORMAL) {
            Handler silent = new ConsoleHandler();
            silent.setLevel(Level.OFF);
            InitialConfigurator.DELAYED_HANDLER.setHandlers(new Handler[] {silent});
        }
        return refusal;
    }

    static Components current() {
        return Objects.requireNonNull(components);
    }

    private static String line(String name, String place) {
        return "%n  %-9s %s".formatted(name, place);
    }
}
