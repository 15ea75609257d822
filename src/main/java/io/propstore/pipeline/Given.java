package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import io.propstore.command.Param;
import io.propstore.command.Parameter;
import io.propstore.command.ParameterType;
import io.propstore.expression.Scope;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.Optional;

/**
 * A parameter as one step gives it. Text that an expression inserts into it never becomes syntax.
 *
 * @param source what a command is given for a parameter that it evaluates itself
 */
record Given(Parameter parameter, Argument argument, JsonNode source, int line) {
    private static final Escaper URL = new PercentEscaper("-._~", false);
    private static final CharMatcher SEPARATORS = CharMatcher.anyOf(",\"\\");

    /** Stands in a pattern for an insert that is empty. One that is really inserted is kept as invalid as it is. */
    private static final char GAP = '\0';

    private static final char UNPRINTABLE = '\1';

    /** What the command is given, if that is known before the run. */
    Optional<JsonNode> known() {
        if (parameter.deferred()) {
            return Optional.of(source);
        }
        return argument instanceof Argument.Literal literal ? Optional.of(literal.value()) : Optional.empty();
    }

    JsonNode evaluate(Scope scope, Memory memory) {
        JsonNode value = argument.evaluate(scope, this::inserted, memory);
        if (value.isNull() && isGuard() && argument instanceof Argument.Text text) {
            throw ErrorCode.INVALID_PARAMETER.problem("The expression " + Problem.quote(text.template())
                    + " gave null for '" + parameter.name() + "', which would lift that condition. Check its names, or"
                    + " give it a default with ?:.");
        }
        boolean onePath =
                parameter.type() == ParameterType.PATTERN && parameter.name().equals("path");
        if (onePath && argument instanceof Argument.Text text && text.template().isSingleExpression()) {
            withoutWildcard(value.asText());
        }
        return holdsPatterns(parameter) && hasInserts() ? closeGaps(value.asText()) : value;
    }

    /** Null counts as a parameter that is not given, and without these a command does more than it was asked to. */
    private boolean isGuard() {
        return parameter.name().equals("ifRevision") || parameter.type() == ParameterType.PATTERN;
    }

    /** A query's {@code from} is text, since it may name several patterns. */
    static boolean holdsPatterns(Parameter parameter) {
        return parameter.type() == ParameterType.PATTERN
                || (parameter.type() == ParameterType.TEXT && parameter.name().equals("from"));
    }

    private boolean hasInserts() {
        return argument instanceof Argument.Text text && !text.template().isSingleExpression();
    }

    /** Two wildcards with nothing inserted between them must not become the one that reaches any depth. */
    private JsonNode closeGaps(String pattern) {
        if (CharMatcher.is(GAP).collapseFrom(pattern, GAP).contains("*" + GAP + "*")) {
            throw ErrorCode.INVALID_PATH.problem("An expression gave empty text between two wildcards of '"
                    + parameter.name() + "', which would make them '**'.");
        }
        return TextNode.valueOf(CharMatcher.is(GAP).removeFrom(pattern));
    }

    private String inserted(String text) {
        if (parameter.syntax() == Param.Syntax.URL) {
            return text.equals(".") || text.equals("..") ? text.replace(".", "%2E") : URL.escape(text);
        }
        if (holdsPatterns(parameter)) {
            String part = parameter.type() == ParameterType.PATTERN ? text : withoutSeparator(text);
            return part.isEmpty() ? String.valueOf(GAP) : withoutWildcard(part).replace(GAP, UNPRINTABLE);
        }
        boolean entries = parameter.type() == ParameterType.TAGS || parameter.type() == ParameterType.LIST;
        return entries && hasInserts() ? withoutSeparator(text) : text;
    }

    private String withoutWildcard(String text) {
        if (text.contains("*")) {
            throw ErrorCode.INVALID_PATH.problem(
                    "An expression gave " + Problem.quote(text) + " for '" + parameter.name()
                            + "', where its '*' would be a wildcard. Write wildcards in the pipeline's own text.");
        }
        return text;
    }

    private String withoutSeparator(String text) {
        if (SEPARATORS.matchesAnyOf(text)) {
            throw ErrorCode.INVALID_PARAMETER.problem("An expression gave " + Problem.quote(text) + " for '"
                    + parameter.name() + "', where it could start another entry."
                    + (holdsPatterns(parameter) ? "" : " Write '" + parameter.name() + "' as a YAML map or list."));
        }
        return text;
    }
}
