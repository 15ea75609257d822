package io.propstore.access;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Set;

/** A user as the commands return one, with the revision that a later change can name as {@code ifRevision}. */
@RegisterForReflection
public record StoredUser(String name, String namespace, Set<String> roles, Set<String> groups, long revision) {
    static StoredUser of(User user, long revision) {
        return new StoredUser(user.name(), user.namespace(), user.roles(), user.groups(), revision);
    }
}
