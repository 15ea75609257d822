package io.propstore.property;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.propstore.access.Caller;
import io.propstore.access.Grants;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps everyone outside it from changing a property.
 *
 * @param ts when it was set
 * @param ttl milliseconds after which it lapses; null for never
 * @param through the authors of the pipelines that set it, whose pipelines its holders may run on the property
 */
@RegisterForReflection
public record Lock(
        long ts,
        @Nullable Long ttl,
        Type type,
        @Nullable String name,
        @Nullable String details,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> through) {
    /** Who is inside a lock. A trash lock holds a property in the trash bin, which it leaves for good when that lapses. */
    @RegisterForReflection
    public enum Type {
        USER,
        ROLE,
        GROUP,
        NAMESPACE,
        GLOBAL,
        TRASH;

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Lock(long ts, @Nullable Long ttl, Type type, @Nullable String name, @Nullable String details) {
        this(ts, ttl, type, name, details, null);
    }

    /** This lock as the caller sets it, perhaps by running the pipelines of others. */
    public Lock setBy(Caller caller) {
        List<String> authors = otherAuthors(caller).map(Grants::user).toList();
        return new Lock(ts, ttl, type, name, details, authors.isEmpty() ? null : authors);
    }

    /** The caller must be inside, and so must the author of each pipeline that it runs, unless that one set the lock. */
    public boolean admits(Caller caller) {
        return isInside(caller.name(), caller.roles(), caller.groups(), caller.namespace())
                && otherAuthors(caller)
                        .allMatch(author -> (through != null && through.contains(author.user()))
                                || isInside(author.name(), author.roles(), author.groups(), author.namespace()));
    }

    private boolean isInside(String user, Set<String> roles, Set<String> groups, String namespace) {
        return switch (type) {
            case USER -> user.equals(name);
            case ROLE -> roles.contains(requireNonNull(name));
            case GROUP -> groups.contains(requireNonNull(name));
            case NAMESPACE -> namespace.equals(name);
            case GLOBAL, TRASH -> false;
        };
    }

    private static Stream<Grants> otherAuthors(Caller caller) {
        return caller.bounds().stream().filter(grants -> !grants.isNamedIn(caller.id()));
    }

    @Nullable
    Long until() {
        return ttl == null ? null : ts + ttl;
    }

    Problem refusal(PropertyPath path) {
        String holder = name == null ? "everyone" : "all but the " + type.word() + " " + Problem.quote(name);
        Long until = until();
        String end = until == null ? "" : " until " + Instant.ofEpochMilli(until);
        return ErrorCode.LOCKED.problem(Problem.quote(path) + " is locked for " + holder + end + ".");
    }
}
