package io.propstore.trigger;

import io.propstore.access.Caller;
import io.propstore.path.PathPattern;
import io.propstore.path.Selection;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;

/**
 * The paths that a user could read with a command at some moment, in a form that can be stored.
 *
 * @param required as in {@link Selection}, by local patterns
 */
@RegisterForReflection
record ReadScope(String command, List<List<String>> required, List<String> excluded) {
    /** Stands for no command in particular. */
    static final String ANY_COMMAND = "";

    static final ReadScope EVERYTHING = new ReadScope(ANY_COMMAND, List.of(), List.of());

    static ReadScope of(Caller user, String command) {
        Selection readable = readable(user, command);
        return new ReadScope(
                command, readable.required().stream().map(ReadScope::texts).toList(), texts(readable.excluded()));
    }

    Selection toSelection(String namespace) {
        return new Selection(
                PathPattern.everything(namespace),
                required.stream().map(group -> patterns(group, namespace)).toList(),
                patterns(excluded, namespace));
    }

    boolean hasSamePaths(ReadScope other) {
        return required.equals(other.required) && excluded.equals(other.excluded);
    }

    /** True only if the user can read all of it now. Patterns that cannot be compared count as a loss. */
    boolean isReadableBy(Caller user) {
        return covers(readable(user, command), toSelection(user.namespace()));
    }

    static boolean covers(Selection outer, Selection inner) {
        return outer.required().stream()
                        .allMatch(allowed -> inner.required().stream()
                                .anyMatch(group -> group.stream().allMatch(pattern -> isCovered(pattern, allowed))))
                && outer.excluded().stream()
                        .allMatch(denied -> isCovered(denied, inner.excluded())
                                || inner.required().stream()
                                        .anyMatch(group -> group.stream().noneMatch(denied::mayOverlap)));
    }

    private static boolean isCovered(PathPattern pattern, List<PathPattern> others) {
        return others.stream().anyMatch(other -> other.surelyCovers(pattern));
    }

    private static Selection readable(Caller user, String command) {
        return user.using(command).readable(PathPattern.everything(user.namespace()));
    }

    private static List<String> texts(List<PathPattern> patterns) {
        return patterns.stream().map(PathPattern::local).toList();
    }

    private static List<PathPattern> patterns(List<String> texts, String namespace) {
        return texts.stream().map(text -> PathPattern.parse(text, namespace)).toList();
    }
}
