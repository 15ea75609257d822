package io.propstore.command.transfer;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** How many exports and imports run at once. */
@ConfigMapping(prefix = "propstore.limit")
interface TransferLimits {
    /** Each may keep in temporary files what its client has not read yet. */
    @WithDefault("3")
    int exports();

    @WithDefault("3")
    int imports();
}
