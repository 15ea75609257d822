package io.propstore.access;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;

/**
 * All grants of a user who is no administrator, with the roles and groups that locks go by.
 *
 * @param user as a {@link Caller#signature()} names the user
 * @param since when the name's former user was deleted, whose doing all before that is
 */
public record Grants(
        String user, String namespace, GrantIndex index, long since, Set<String> roles, Set<String> groups) {
    public Grants(String user, String namespace, List<Grant> grants) {
        this(user, namespace, new GrantIndex(grants), 0, Set.of(), Set.of());
    }

    static Grants none(String user, String namespace) {
        return new Grants(user, namespace, new GrantIndex(List.of()), Long.MAX_VALUE, Set.of(), Set.of());
    }

    public String name() {
        return Account.nameIn(user);
    }

    public boolean isNamedIn(String signature) {
        return Splitter.on(',').splitToStream(signature).anyMatch(user::equals);
    }
}
