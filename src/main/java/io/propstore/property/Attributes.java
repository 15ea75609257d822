package io.propstore.property;

import io.propstore.path.PropertyPath;
import org.jspecify.annotations.Nullable;

/**
 * What it takes the right {@code manage} to change.
 *
 * @param timeToLive minutes since creation; null for never
 * @param enabled whether it listens or fires, if it is a pipeline
 */
public record Attributes(
        ValueType type,
        @Nullable String defaultValue,
        @Nullable Double timeToLive,
        @Nullable PropertyPath schema,
        boolean enabled) {
    public static final Attributes DEFAULT = new Attributes(ValueType.TEXT, null, null, null, true);

    /** When the time to live of a property that was created at this time is over. */
    public @Nullable Long expiry(long created) {
        return timeToLive == null ? null : created + Math.round(timeToLive * Property.MILLIS_PER_MINUTE);
    }

    public Attributes withType(ValueType other) {
        return new Attributes(other, defaultValue, timeToLive, schema, enabled);
    }

    public Attributes withTimeToLive(@Nullable Double other) {
        return new Attributes(type, defaultValue, other, schema, enabled);
    }

    public Attributes withDefaultValue(@Nullable String other) {
        return new Attributes(type, other, timeToLive, schema, enabled);
    }

    public Attributes withSchema(@Nullable PropertyPath other) {
        return new Attributes(type, defaultValue, timeToLive, other, enabled);
    }

    public Attributes withEnabled(boolean other) {
        return new Attributes(type, defaultValue, timeToLive, schema, other);
    }

    /**
     * As they arrive by a copy or import in place of others. A pipeline is disabled, unless it is to be activated or
     * replaces one that was enabled.
     */
    public Attributes arriving(Attributes replaced, boolean activate) {
        boolean wasRunning = replaced.type.isPipeline() && replaced.enabled;
        return withEnabled(enabled && (activate || wasRunning || !type.isPipeline()));
    }

    /** With the whole time to live ahead of a property that is already so old. */
    public Attributes restartedAtAge(long millis) {
        return timeToLive == null ? this : withTimeToLive(timeToLive + millis / Property.MILLIS_PER_MINUTE);
    }
}
