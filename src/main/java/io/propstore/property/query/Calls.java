package io.propstore.property.query;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.operators.relational.NamedExpressionList;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;

/**
 * Translates calls of functions. The parser knows many dialects' additions to them, so a call passes only if a copy of
 * the parts that we translate reads the same.
 */
final class Calls {
    private static final Set<String> ARGUMENT_WORDS = Set.of("from", "for", "in", "placing");

    private final Translator translator;

    Calls(Translator translator) {
        this.translator = translator;
    }

    String sql(Expression node) {
        if (node instanceof Function call) {
            return plain(call);
        }
        if (node instanceof AnalyticExpression call) {
            return aggregate(call);
        }
        throw node instanceof AllColumns
                ? Query.invalid("Name the columns instead of '*': " + String.join(", ", Source.FIELDS.keySet()) + ".")
                : Query.notAllowed(node);
    }

    private String plain(Function call) {
        String name = Vocabulary.function(call.getName());
        Function copy = new Function().withName(call.getName()).withDistinct(call.isDistinct());
        copy.setParameters(call.getParameters());
        copy.setNamedParameters(call.getNamedParameters());
        copy.setOrderByElements(call.getOrderByElements());
        requireSame(copy, call);
        String arguments = call.getNamedParameters() == null
                ? arguments(name, call.getParameters() == null ? Stream.empty() : call.getParameters().stream())
                : worded(call.getNamedParameters());
        return name + "(" + (call.isDistinct() ? "DISTINCT " : "") + arguments + order(call.getOrderByElements()) + ")";
    }

    /** With {@code FILTER} or {@code WITHIN GROUP}. */
    private String aggregate(AnalyticExpression call) {
        String name = Vocabulary.function(call.getName());
        boolean within = call.getType() == AnalyticType.WITHIN_GROUP;
        AnalyticExpression copy = new AnalyticExpression()
                .withName(call.getName())
                .withType(within ? AnalyticType.WITHIN_GROUP : AnalyticType.FILTER_ONLY)
                .withDistinct(call.isDistinct())
                .withExpression(call.getExpression())
                .withOffset(call.getOffset())
                .withFilterExpression(call.getFilterExpression());
        copy.setFuncOrderBy(call.getFuncOrderBy());
        copy.setOrderByElements(call.getOrderByElements());
        requireSame(copy, call);
        return name + "(" + (call.isDistinct() ? "DISTINCT " : "")
                + arguments(
                        name, Stream.of(call.getExpression(), call.getOffset()).filter(Objects::nonNull))
                + order(call.getFuncOrderBy()) + ")"
                + (within ? " WITHIN GROUP (" + order(call.getOrderByElements()) + ")" : "")
                + (call.getFilterExpression() == null
                        ? ""
                        : " FILTER (WHERE " + translator.sql(call.getFilterExpression()) + ")");
    }

    private String arguments(String function, Stream<? extends Expression> arguments) {
        List<String> parts = arguments
                .map(argument -> argument.toString().equals("*") ? "*" : translator.sql(argument))
                .toList();
        return IntStream.range(0, parts.size())
                .mapToObj(index -> index == 0 ? LetterCase.fit(function, parts.get(index)) : parts.get(index))
                .collect(joining(", "));
    }

    /** As in {@code substring(a FROM 1 FOR 2)}. */
    private String worded(NamedExpressionList<?> arguments) {
        StringBuilder sql = new StringBuilder(translator.sql(arguments.get(0)));
        for (int index = 1; index < arguments.size(); index++) {
            String word = Ascii.toLowerCase(arguments.getNames().get(index));
            if (!ARGUMENT_WORDS.contains(word)) {
                throw Query.notAllowed(word);
            }
            sql.append(' ').append(word).append(' ').append(translator.sql(arguments.get(index)));
        }
        return sql.toString();
    }

    private String order(@Nullable List<OrderByElement> keys) {
        if (keys == null || keys.isEmpty()) {
            return "";
        }
        return keys.stream()
                .map(key -> translator.sql(key.getExpression())
                        + (key.isAsc() ? "" : " DESC")
                        + (key.getNullOrdering() == null
                                ? ""
                                : " " + key.getNullOrdering().name().replace('_', ' ')))
                .collect(joining(", ", " ORDER BY ", ""));
    }

    private static void requireSame(Expression copy, Expression call) {
        if (!copy.toString().equals(call.toString())) {
            throw Query.notAllowed(call);
        }
    }
}
