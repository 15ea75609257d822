package io.propstore.access;

import com.google.common.base.Splitter;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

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

    public boolean allow(Right right, String command, PropertyPath path) {
        return index.allow(right, command, path);
    }

    /** Whether the right holds on every path that the pattern matches. The pattern must not have {@code **}. */
    public boolean allowAll(Right right, String command, PathPattern pattern) {
        // Only a wildcard matches the character '*', so what allows this path allows all that it stands for.
        PropertyPath any = new PropertyPath(pattern.namespace(), pattern.local());
        return index.allow(right, command, any)
                && overlapping(pattern).noneMatch(grant -> grant.denies(right, command));
    }

    /** False only if the right holds on no path that the pattern matches. */
    public boolean mayAllowAny(Right right, String command, PathPattern pattern) {
        return overlapping(pattern).anyMatch(grant -> grant.allows(right, command))
                && overlapping(pattern)
                        .noneMatch(grant ->
                                grant.denies(right, command) && grant.pattern().surelyCovers(pattern));
    }

    private Stream<Grant> overlapping(PathPattern pattern) {
        return index.grants().stream()
                .filter(grant -> pattern.asPath()
                        .map(grant.pattern()::matches)
                        .orElseGet(() -> grant.pattern().mayOverlap(pattern)));
    }
}
