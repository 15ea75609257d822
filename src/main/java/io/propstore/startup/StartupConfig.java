package io.propstore.startup;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.quarkus.runtime.ExecutionMode;
import io.smallrye.config.ConfigSourceContext;
import io.smallrye.config.ConfigSourceFactory;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.eclipse.microprofile.config.spi.ConfigSource;

/**
 * Supplies the datasource, {@code propstore.amqp.url} and {@code propstore.admin-token}. Building the run-time
 * configuration is the one step of a start that is sure to come before the migrations and the connection pool.
 */
public final class StartupConfig implements SmallRyeConfigBuilderCustomizer {
    /** Above the environment and system properties, whose blank values count as not given. */
    private static final int ORDINAL = 450;

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        builder.withSources(new Factory(builder));
    }

    private static List<ConfigSource> sources(SmallRyeConfigBuilder builder, ConfigSourceContext context) {
        Map<String, String> properties;
        try {
            KnownSettings.of(builder, context).requireOnlyThese(Streams.stream(context.iterateNames()));
            properties = Lifecycle.prepare(new StartupSettings(context::getValue));
        } catch (IOException e) {
            throw Lifecycle.alone(Refusal.of(e));
        } catch (Refusal e) {
            throw Lifecycle.alone(e);
        }
        Map<String, String> escaped = Maps.transformValues(properties, value -> value.replace("$", "\\$"));
        return List.of(new PropertiesConfigSource(Map.copyOf(escaped), "Propstore start-up", ORDINAL), defaults());
    }

    /** A batch hands each request from loop to loop, so more loops than there are cores left for them only cost time. */
    private static ConfigSource defaults() {
        int loops = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        return new PropertiesConfigSource(
                Map.of("quarkus.vertx.event-loops-pool-size", Integer.toString(loops)),
                "Propstore defaults",
                ConfigSource.DEFAULT_ORDINAL);
    }

    private record Factory(SmallRyeConfigBuilder builder) implements ConfigSourceFactory {
        @Override
        public Iterable<ConfigSource> getConfigSources(ConfigSourceContext context) {
            // The build and the test framework read the configuration too.
            return ExecutionMode.current() == ExecutionMode.RUNTIME_INIT ? sources(builder, context) : List.of();
        }

        /** Last of the factories, so that it sees the settings that the others supply. */
        @Override
        public OptionalInt getPriority() {
            return OptionalInt.of(0);
        }
    }
}
