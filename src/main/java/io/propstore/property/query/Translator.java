package io.propstore.property.query;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.JsonExpression;
import net.sf.jsqlparser.expression.LambdaExpression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.SupportsOldOracleJoinSyntax;
import net.sf.jsqlparser.schema.Column;

/** Turns a parsed expression into {@link Term}s, and refuses every kind of node that it does not know. */
final class Translator {
    private final Operands operands;

    Translator(Scope scope) {
        this.operands = new Operands(scope, this);
    }

    List<Term> terms(Expression expression) {
        List<Term> terms = new ArrayList<>();
        add(expression, terms);
        return LetterCase.fit(Times.fit(JsonbOperands.fit(Parameters.fit(terms))));
    }

    String sql(Expression expression) {
        return Term.sql(terms(expression));
    }

    private void add(Expression node, List<Term> terms) {
        if (node instanceof SupportsOldOracleJoinSyntax join
                && (join.getOldOracleJoinSyntax() != 0 || join.getOraclePriorPosition() != 0)) {
            throw Query.notAllowed(node);
        } else if (node instanceof BinaryExpression binary) {
            addBinary(binary, terms);
        } else if (node instanceof JsonExpression json) {
            add(json.getExpression(), terms);
            json.getIdentList().forEach(step -> add(Vocabulary.operator(step.getValue()), step.getKey(), terms));
        } else if (node instanceof LambdaExpression lambda
                && lambda.getIdentifiers().size() == 1) {
            // What the parser makes of (tags) -> 'a'.
            add(new Column(lambda.getIdentifiers().get(0)), terms);
            add("->", lambda.getExpression(), terms);
        } else if (node instanceof CastExpression cast && cast.getColDataType() != null && cast.getFormat() == null) {
            addCast(cast, terms);
        } else if (node instanceof NotExpression not) {
            add("not", not.getExpression(), terms);
        } else if (node instanceof SignedExpression signed) {
            add(Vocabulary.operator(String.valueOf(signed.getSign())), signed.getExpression(), terms);
        } else if (node instanceof TimezoneExpression zoned) {
            add(zoned.getLeftExpression(), terms);
            zoned.getTimezoneExpressions().forEach(zone -> add("at time zone", zone, terms));
        } else {
            addPredicate(node, terms);
        }
    }

    private void addPredicate(Expression node, List<Term> terms) {
        switch (node) {
            case InExpression in -> {
                add(in.getLeftExpression(), terms);
                add(not(in.isNot()) + "in", in.getRightExpression(), terms);
            }
            case Between between -> {
                add(between.getLeftExpression(), terms);
                add(not(between.isNot()) + "between", between.getBetweenExpressionStart(), terms);
                add(Lookups.BETWEEN_AND, between.getBetweenExpressionEnd(), terms);
            }
            case IsNullExpression is -> {
                add(is.getLeftExpression(), terms);
                terms.add(new Term.Operator("is " + not(is.isNot()) + "null"));
            }
            case IsBooleanExpression is -> {
                add(is.getLeftExpression(), terms);
                terms.add(new Term.Operator("is " + not(is.isNot()) + is.isTrue()));
            }
            default -> terms.add(operands.term(node));
        }
    }

    private void addBinary(BinaryExpression node, List<Term> terms) {
        add(node.getLeftExpression(), terms);
        if (node instanceof LikeExpression like) {
            String word = Ascii.toLowerCase(like.getLikeKeyWord().name()).replace('_', ' ');
            add(not(like.isNot()) + word, like.getRightExpression(), terms);
            if (like.getEscape() != null) {
                add("escape", like.getEscape(), terms);
            }
        } else if (node instanceof IsDistinctExpression is) {
            add("is " + not(is.isNot()) + "distinct from", is.getRightExpression(), terms);
        } else {
            add(Vocabulary.operator(node.getStringExpression()), node.getRightExpression(), terms);
        }
    }

    /** {@code ::} binds more tightly than any operator. */
    private void addCast(CastExpression cast, List<Term> terms) {
        String type = Vocabulary.type(cast.getColDataType().toString());
        if (cast.keyword != null && !cast.keyword.isEmpty()) {
            List<Term> operand = terms(cast.getLeftExpression());
            terms.add(new Term.Cast(operand.size() == 1 ? operand.get(0) : new Term.Group(List.of(operand)), type));
        } else {
            add(cast.getLeftExpression(), terms);
            terms.add(new Term.Cast(terms.remove(terms.size() - 1), type));
        }
    }

    private void add(String operator, Expression operand, List<Term> terms) {
        terms.add(new Term.Operator(operator));
        add(operand, terms);
    }

    private static String not(boolean negated) {
        return negated ? "not " : "";
    }
}
