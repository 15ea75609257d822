package io.propstore.access;

import io.propstore.path.PathPattern;
import io.propstore.path.PatternIndex;
import io.propstore.path.PropertyPath;
import io.propstore.path.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Decides by a set of grants, at a cost that follows a path's depth and not their number. A deny wins over any allow,
 * and with no grant nothing is allowed.
 */
public final class GrantIndex {
    private record Visible(List<PathPattern> allowed, List<PathPattern> denied) {}

    private final List<Grant> grants;
    private final PatternIndex<Grant> byPattern = new PatternIndex<>();
    private final Map<String, Visible> readableByCommand = new ConcurrentHashMap<>();

    GrantIndex(List<Grant> grants) {
        this.grants = List.copyOf(grants);
        grants.forEach(grant -> byPattern.add(grant.pattern(), grant));
    }

    List<Grant> grants() {
        return grants;
    }

    int size() {
        return grants.size();
    }

    boolean allow(Right right, String command, PropertyPath path) {
        List<Grant> matching = new ArrayList<>();
        byPattern.forEachMatch(path, matching::add);
        boolean allowed = false;
        for (Grant grant : matching) {
            if (grant.denies(right, command)) {
                return false;
            }
            allowed |= grant.allows(right, command);
        }
        return allowed;
    }

    boolean name(String command) {
        return grants.stream().anyMatch(grant -> grant.allow().contains(command))
                && grants.stream().noneMatch(grant -> grant.deny().contains(command));
    }

    Selection readable(Selection selection, String command) {
        Visible readable = readableByCommand.computeIfAbsent(command, this::readable);
        return selection.narrow(readable.allowed(), readable.denied());
    }

    private Visible readable(String command) {
        return new Visible(
                patterns(grant -> grant.allows(Right.READ, command)),
                patterns(grant -> grant.denies(Right.READ, command)));
    }

    private List<PathPattern> patterns(Predicate<Grant> wanted) {
        return grants.stream().filter(wanted).map(Grant::pattern).distinct().toList();
    }
}
