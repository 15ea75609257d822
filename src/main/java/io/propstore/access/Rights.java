package io.propstore.access;

import static com.google.common.collect.MoreCollectors.onlyElement;

import com.google.common.collect.Sets;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Some of one user's rights at one moment, in a form that can be stored and compared with those of a later moment. */
@RegisterForReflection
public record Rights(boolean unlimited, Set<Rule> allowed, Set<Rule> denied) {
    /** One word of a grant, with the grant's absolute pattern. */
    @RegisterForReflection
    public record Rule(String word, String pattern) {
        private boolean covers(Rule other) {
            return word.equals(other.word)
                    && PathPattern.parse(pattern, Caller.MAIN)
                            .surelyCovers(PathPattern.parse(other.pattern, Caller.MAIN));
        }
    }

    private static final Set<String> CHANGING = Set.of(Right.WRITE.word(), Right.MANAGE.word());

    public static Rights all(Caller caller) {
        return of(caller, _ -> true, _ -> true);
    }

    /** Returns the rights by which any command may show something. */
    public static Rights toRead(Caller caller) {
        return of(caller, word -> !CHANGING.contains(word), _ -> true);
    }

    /** Returns the rights by which one command may read within a pattern. */
    public static Rights toRead(Caller caller, String command, PathPattern scope) {
        return of(caller, word -> word.equals(Right.READ.word()) || word.equals(command), scope::mayOverlap);
    }

    /** Refuses a user who could change something with the command, and later can change nothing. */
    public static void requireSomeToChange(Caller start, Caller later, String command) {
        if (mayChangeSomething(start, command) && !mayChangeSomething(later, command)) {
            throw lost();
        }
    }

    /** Whether these allow all that the earlier ones did. If in doubt it returns false. */
    public boolean include(Rights earlier) {
        return unlimited || (!earlier.unlimited && covers(allowed, earlier.allowed) && covers(earlier.denied, denied));
    }

    /** Refuses as {@code forbidden} unless these {@link #include} the earlier ones. */
    public void requireAllOf(Rights earlier) {
        if (!include(earlier)) {
            throw lost();
        }
    }

    private static boolean mayChangeSomething(Caller caller, String command) {
        Rights rights = of(caller, word -> CHANGING.contains(word) || word.equals(command), _ -> true);
        return rights.unlimited || !rights.allowed.isEmpty();
    }

    private static Problem lost() {
        return ErrorCode.FORBIDDEN.problem("You have lost a right while this request was under way, so it was ended.");
    }

    private static boolean covers(Set<Rule> wide, Set<Rule> narrow) {
        return Sets.difference(narrow, wide).stream()
                .allMatch(rule -> wide.stream().anyMatch(each -> each.covers(rule)));
    }

    private static Rights of(Caller caller, Predicate<String> words, Predicate<PathPattern> patterns) {
        if (caller.isAdministrator()) {
            return new Rights(true, Set.of(), Set.of());
        }
        List<Grant> grants = caller.bounds().stream().collect(onlyElement()).index().grants().stream()
                .filter(grant -> patterns.test(grant.pattern()))
                .toList();
        return new Rights(false, rules(grants, Grant::allow, words), rules(grants, Grant::deny, words));
    }

    private static Set<Rule> rules(List<Grant> grants, Function<Grant, Set<String>> side, Predicate<String> words) {
        return grants.stream()
                .flatMap(grant -> side.apply(grant).stream()
                        .filter(words)
                        .map(word -> new Rule(word, grant.pattern().toString())))
                .collect(Collectors.toUnmodifiableSet());
    }
}
