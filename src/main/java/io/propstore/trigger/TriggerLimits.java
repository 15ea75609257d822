package io.propstore.trigger;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** What triggers refuse to go beyond. */
@ConfigMapping(prefix = "propstore.limit")
public interface TriggerLimits {
    /** Runs that follow from one another. */
    @WithDefault("16")
    int chainDepth();

    /** Runs in one chain whose listener is its own ancestor. */
    @WithDefault("10000")
    int chainCycles();

    /** Outside calls that one replica has under way for one listener. Further runs take turns. */
    @WithDefault("32")
    int listenerCalls();
}
