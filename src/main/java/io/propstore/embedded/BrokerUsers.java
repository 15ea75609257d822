package io.propstore.embedded;

import io.propstore.access.Caller;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The service's users, as the broker needs them.
 *
 * @param logIn returns at once who has a name and a token, or throws {@code unavailable}
 * @param subscriptions how many each user who is no administrator may have
 */
public record BrokerUsers(BiFunction<String, String, Optional<Caller>> logIn, int subscriptions) {}
