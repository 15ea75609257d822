package io.propstore.pipeline.flow;

import com.google.common.base.Ascii;
import com.google.re2j.Pattern;
import io.propstore.access.Caller;
import io.propstore.event.Event;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.util.List;
import java.util.Optional;

/**
 * The events that a listener asks for.
 *
 * @param key in which {@code *} stands for any text, dots included
 * @param path a pattern that is local to the listener's namespace, or absolute
 */
public record Listen(String key, Optional<String> path) {
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9_.:*-]{1,128}");
    private static final List<String> STORE_KEYS =
            List.of(Event.CREATED, Event.UPDATED, Event.MOVED, Event.DELETED, Event.PURGED);

    /** Refuses a key that no event can have. */
    public static Listen of(String key, Optional<String> path) {
        if (!KEY.matches(key)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "The key " + Problem.quote(key) + " is not 1 to 128 letters, digits, '_.:-' and wildcards.");
        }
        PathPattern keys = pattern(key);
        if (Ascii.toLowerCase(key).startsWith(Event.PROPERTY)
                && STORE_KEYS.stream().noneMatch(known -> keys.matches(new PropertyPath(keys.namespace(), known)))) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "No event has the key " + Problem.quote(key) + "." + Spelling.suggestion(key, STORE_KEYS));
        }
        return new Listen(key, path);
    }

    /** A key is matched as a pattern of one segment. One that is none would stop its namespace's dispatcher. */
    private static PathPattern pattern(String key) {
        try {
            return PathPattern.parse(key, Caller.MAIN);
        } catch (Problem e) {
            throw ErrorCode.INVALID_PARAMETER.problem("The key is not a valid pattern. " + e.detail());
        }
    }
}
