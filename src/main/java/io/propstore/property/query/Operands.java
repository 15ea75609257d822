package io.propstore.property.query;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.problem.Problem;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import net.sf.jsqlparser.expression.ArrayConstructor;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.JdbcNamedParameter;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TimeKeyExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Translates what stands between operators. */
final class Operands {
    private final Scope scope;
    private final Translator translator;
    private final Calls calls;

    Operands(Scope scope, Translator translator) {
        this.scope = scope;
        this.translator = translator;
        this.calls = new Calls(translator);
    }

    Term term(Expression node) {
        return switch (node) {
            case Column column when column.getArrayConstructor() == null -> scope.field(column);
            case JdbcNamedParameter parameter -> scope.parameter(parameter.getName());
            case ParenthesedExpressionList<?> list ->
                new Term.Group(list.stream().map(translator::terms).toList());
            case DateTimeLiteralExpression literal ->
                new Term.Cast(
                        text(new StringValue(literal.getValue())),
                        Vocabulary.type(literal.getType().name()));
            case IntervalExpression interval
            when interval.toString().equals("INTERVAL " + interval.getParameter()) ->
                new Term.Cast(text(new StringValue(interval.getParameter())), "interval");
            case Function call when Times.givesMillis(call) -> new Term.Millis(calls.sql(call));
            default -> literal(node).orElseGet(() -> new Term.Opaque(sql(node)));
        };
    }

    private static Optional<Term> literal(Expression node) {
        return switch (node) {
            case StringValue string -> Optional.of(text(string));
            case LongValue _, DoubleValue _ -> Optional.of(new Term.Constant(number(node.toString()), false));
            case BooleanValue truth -> Optional.of(new Term.Constant(BooleanNode.valueOf(truth.getValue()), false));
            default ->
                node instanceof NullValue
                        ? Optional.of(new Term.Constant(NullNode.getInstance(), false))
                        : Optional.empty();
        };
    }

    private String sql(Expression node) {
        return switch (node) {
            case CaseExpression choice ->
                "CASE" + part(" ", choice.getSwitchExpression())
                        + choice.getWhenClauses().stream()
                                .map(when -> part(" WHEN ", when.getWhenExpression())
                                        + part(" THEN ", when.getThenExpression()))
                                .collect(joining())
                        + part(" ELSE ", choice.getElseExpression()) + " END";
            case ArrayConstructor array
            when array.getDataType() == null ->
                array.getExpressions().stream().map(translator::sql).collect(joining(", ", "ARRAY[", "]"));
            case ArrayExpression element
            when element.getIndexExpression() != null ->
                part("(", element.getObjExpression()) + part(")[", element.getIndexExpression()) + "]";
            case ExtractExpression extract ->
                "EXTRACT(" + Vocabulary.datePart(extract.getName()) + part(" FROM ", extract.getExpression()) + ")";
            case TrimFunction trim ->
                "TRIM(" + Objects.toString(trim.getTrimSpecification(), "") + part(" ", trim.getExpression())
                        + part(trim.isUsingFromKeyword() ? " FROM " : ", ", trim.getFromExpression()) + ")";
            case TimeKeyExpression moment -> Vocabulary.moment(moment.getStringValue());
            default -> calls.sql(node);
        };
    }

    private String part(String before, @Nullable Expression part) {
        return part == null ? "" : before + translator.sql(part);
    }

    private static Term text(StringValue string) {
        if (string.getPrefix() != null || !string.getQuoteStr().equals("'")) {
            throw Query.invalid("Write " + Problem.quote(string) + " in plain single quotes, or pass it in 'params'.");
        }
        return new Term.Constant(TextNode.valueOf(string.getValue().replace("''", "'")), false);
    }

    private static JsonNode number(String digits) {
        try {
            return DecimalNode.valueOf(new BigDecimal(digits));
        } catch (NumberFormatException e) {
            throw Query.invalid("The number " + Problem.quote(digits) + " is out of range.");
        }
    }
}
