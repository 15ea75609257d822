package io.propstore.command.iam;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.access.Role;
import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Declare;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the grants that an administrator wrote. A mistyped denial would deny nothing, so nothing unknown passes. */
@Singleton
class GrantReader {
    private static final List<String> KEYS = List.of("pattern", "allow", "deny");
    private static final List<String> RIGHTS =
            Stream.of(Right.values()).map(Right::word).toList();

    private static final String BLANK = "[\\s\\p{Z}\\p{Cf}]";
    private static final Pattern STRAY_SPACE = Pattern.compile("(?:^|/)" + BLANK + "|" + BLANK + "(?:/|$)");
    private static final Pattern SECOND_PATTERN = Pattern.compile("\\*[,;]|\\*\\*" + BLANK);

    private final Commands commands;

    GrantReader(Commands commands) {
        this.commands = commands;
    }

    List<Role.Entry> read(JsonNode grants) {
        if (!grants.isArray()) {
            throw invalid("'grants' must be a list, such as [{\"pattern\": \"shop/**\", \"allow\": [\"read\"]}].");
        }
        return grants.valueStream().map(this::grant).toList();
    }

    private Role.Entry grant(JsonNode grant) {
        grant.forEachEntry((key, value) -> {
            if (!KEYS.contains(key)) {
                throw invalid("A grant has no key " + Problem.quote(key) + "." + Spelling.suggestion(key, KEYS));
            }
        });
        String pattern = grant.path("pattern").textValue();
        if (pattern == null) {
            throw invalid("Each grant must be an object with a 'pattern'.");
        }
        if (pattern.startsWith("/")) {
            throw ErrorCode.INVALID_PATH.problem("A grant's pattern is local to its user's namespace, so "
                    + Problem.quote(pattern) + " cannot start with a slash.");
        }
        requireNoStraySeparator(pattern);
        Role.Entry entry = new Role.Entry(
                PathPattern.parse(pattern, Caller.MAIN).local(), words(grant.path("allow")), words(grant.path("deny")));
        if (entry.allow().isEmpty() && entry.deny().isEmpty()) {
            throw invalid("The grant for " + Problem.quote(pattern) + " needs 'allow' or 'deny'.");
        }
        return entry;
    }

    /** Paths may hold spaces and commas, so such a pattern is valid, but it misses the paths that were meant. */
    private static void requireNoStraySeparator(String pattern) {
        if (STRAY_SPACE.matcher(pattern).find()) {
            throw invalid("The pattern " + Problem.quote(pattern) + " has a space or an invisible character at its"
                    + " start, at its end or beside a slash. Remove it, or write '*' if the paths really have one.");
        }
        if (SECOND_PATTERN.matcher(pattern).find()) {
            throw invalid(Problem.quote(pattern) + " looks like several patterns. Give each a grant of its own.");
        }
    }

    private List<String> words(JsonNode list) {
        if (list.isMissingNode() || list.isNull()) {
            return List.of();
        }
        Stream<String> words = list.isArray()
                ? list.valueStream().map(Json::text)
                : Splitter.on(',').trimResults().omitEmptyStrings().splitToStream(Json.text(list));
        return words.flatMap(this::meaning).distinct().toList();
    }

    /** A right stands for itself, an alias for its command, and {@code http.*} for the commands that start so. */
    private Stream<String> meaning(String word) {
        if (RIGHTS.contains(word)) {
            return Stream.of(word);
        }
        List<Declaration> named = word.endsWith(".*")
                ? startingWith(word.substring(0, word.length() - 1))
                : commands.find(word).stream().toList();
        if (named.isEmpty()) {
            Stream<String> names = commands.declarations().stream().flatMap(command -> command.names().stream());
            throw invalid(Problem.quote(word) + " is neither read, write, manage nor a command."
                    + Spelling.suggestion(
                            word, Stream.concat(RIGHTS.stream(), names).toList()));
        }
        List<Declaration> grantable = named.stream()
                .filter(command -> command.declare().needs() != Declare.Need.ADMINISTRATOR)
                .toList();
        if (grantable.isEmpty()) {
            throw invalid(Problem.quote(word) + " is for administrators alone. Give the user the role 'admin'.");
        }
        return grantable.stream().map(Declaration::name);
    }

    private List<Declaration> startingWith(String prefix) {
        return commands.declarations().stream()
                .filter(command -> command.name().startsWith(prefix))
                .toList();
    }

    private static Problem invalid(String detail) {
        return ErrorCode.INVALID_PARAMETER.problem(detail);
    }
}
