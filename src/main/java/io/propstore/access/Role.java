package io.propstore.access;

import io.propstore.path.PathPattern;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.Set;

/**
 * A named list of grants, whose patterns are local to the namespace of whoever holds it.
 *
 * @param revision the version of the directory that last changed it
 */
@RegisterForReflection
public record Role(String name, List<Entry> grants, long revision) {
    /** A {@link Grant} that is not yet in a namespace. */
    @RegisterForReflection
    public record Entry(String pattern, List<String> allow, List<String> deny) {
        Grant in(String namespace) {
            return new Grant(PathPattern.parse(pattern, namespace), Set.copyOf(allow), Set.copyOf(deny));
        }
    }
}
