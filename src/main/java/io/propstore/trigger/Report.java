package io.propstore.trigger;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Journal;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's journal, and what the run has seen. Its log and its error may quote any of that, so they are shown only to
 * those who may read it all.
 *
 * @param paths local paths that it read or wrote, its event's among them
 * @param wide whether it has seen more than those, as by a query
 * @param scopes if it is wide, all that its author could read then; null if that was not recorded
 */
@RegisterForReflection
record Report(
        Journal journal,
        Set<String> paths,
        boolean wide,
        @Nullable Set<ReadScope> scopes) {
    private static final int MAX_PATHS = 32;

    /** Expressions read with the rights of these commands, which then show in no step. */
    private static final List<String> EXPRESSION_COMMANDS = List.of("property.value.list", "datastore.read");

    /** Collects what a run sees. */
    static final class Sight {
        private final Set<String> paths;
        private final Set<ReadScope> scopes;
        private boolean wide;

        Sight(Report before) {
            paths = new HashSet<>(before.paths());
            scopes = new HashSet<>(before.knownScopes());
            wide = before.wide();
        }

        void note(Optional<PropertyPath> path) {
            if (path.isPresent() && paths.size() < MAX_PATHS) {
                paths.add(path.get().local());
            } else {
                wide = true;
            }
        }

        Report report(Journal journal, Caller author) {
            if (wide) {
                ReadScope general = ReadScope.of(author, ReadScope.ANY_COMMAND);
                scopes.add(general);
                Stream.concat(
                                EXPRESSION_COMMANDS.stream(),
                                journal.steps().stream().map(Journal.Timing::command))
                        .distinct()
                        .map(command -> ReadScope.of(author, command))
                        .filter(scope -> !scope.hasSamePaths(general))
                        .forEach(scopes::add);
            }
            return new Report(journal, paths, wide, scopes);
        }
    }

    static Report of(@Nullable String json) {
        return json == null ? new Report(Journal.EMPTY, Set.of(), false, Set.of()) : Json.read(json, Report.class);
    }

    /** Whether the reader may see the log and the error. Its own author may not after losing a right. */
    boolean isOpenTo(Caller reader, String author) {
        return readsEverything(reader)
                || (mayGoOnAs(reader, author) && knownScopes().stream().allMatch(scope -> scope.isReadableBy(reader)));
    }

    /** Whether the run may be retried with this user's rights. */
    boolean mayGoOnAs(Caller user, String author) {
        String namespace = user.namespace();
        if (readsEverything(user)) {
            return true;
        }
        return (!wide || user.signature().equals(author))
                && paths.stream().allMatch(path -> user.may(Right.READ, new PropertyPath(namespace, path)));
    }

    static boolean readsEverything(Caller user) {
        return user.readable(PathPattern.everything(user.namespace())).isWholeNamespace();
    }

    private Set<ReadScope> knownScopes() {
        return requireNonNullElse(scopes, wide ? Set.of(ReadScope.EVERYTHING) : Set.of());
    }
}
