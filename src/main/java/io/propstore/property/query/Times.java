package io.propstore.property.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.schema.Column;

/** The columns {@code created} and {@code updated} are epoch milliseconds. Beside a time, they are compared as times. */
final class Times {
    private static final Set<String> COLUMNS = Set.of("created", "updated");
    private static final Set<String> COMPARISONS =
            Set.of("=", "<>", "!=", "<", "<=", ">", ">=", "in", "not in", "is distinct from", "is not distinct from");
    private static final Set<String> BETWEEN = Set.of("between", "not between");
    private static final Set<String> LOGIC = Set.of("and", "or", "not");

    /** Functions that return one of their arguments. */
    private static final Set<String> CHOICES = Set.of("min", "max", "coalesce", "greatest", "least", "nullif");

    private static final Pattern INTEGER = Pattern.compile("\\s*[-+]?\\d+\\s*");
    private static final Pattern TIME_TYPE = Pattern.compile("date|timestamp.*");
    private static final Pattern TIME_FUNCTION = Pattern.compile(
            "current_|localtimestamp|(now|date|date_trunc|date_bin|to_date|to_timestamp|make_date|make_timestamp(tz)?|timezone)\\(");

    private Times() {}

    /** Whether the expression is such a column, or a choice among them such as {@code coalesce(updated, created)}. */
    static boolean givesMillis(Expression node) {
        return switch (node) {
            case Column column -> COLUMNS.contains(Scope.name(column.getColumnName()));
            case Function call
            when call.getParameters() != null ->
                CHOICES.contains(Scope.name(call.getName()))
                        && call.getParameters().stream().anyMatch(Times::givesMillis);
            default -> false;
        };
    }

    static List<Term> fit(List<Term> terms) {
        List<Term> fitted = new ArrayList<>(terms);
        int start = 0;
        for (int end = 0; end <= terms.size(); end++) {
            if (end == terms.size() || Term.isOneOf(terms, end, LOGIC)) {
                fitComparison(fitted.subList(start, end));
                start = end + 1;
            }
        }
        return fitted;
    }

    private static void fitComparison(List<Term> terms) {
        List<List<Term>> operands = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= terms.size(); end++) {
            if (end == terms.size()
                    || Term.isOneOf(terms, end, COMPARISONS)
                    || Term.isOneOf(terms, end, BETWEEN)
                    || Term.isOneOf(terms, end, Set.of(Lookups.BETWEEN_AND))) {
                operands.add(terms.subList(start, end));
                start = end + 1;
            }
        }
        if (operands.stream().anyMatch(Times::isMillis) && operands.stream().anyMatch(Times::isTime)) {
            operands.stream()
                    .filter(operand -> operand.size() == 1)
                    .forEach(operand -> operand.replaceAll(Times::asTime));
        }
    }

    private static boolean isMillis(List<Term> operand) {
        return operand.size() == 1
                && switch (operand.getFirst()) {
                    case Term.Field field -> COLUMNS.contains(field.name());
                    case Term.Group group ->
                        group.items().size() == 1 && isMillis(group.items().getFirst());
                    case Term term -> term instanceof Term.Millis;
                };
    }

    /** An operand that starts with a time is taken to be one, as in {@code now() - interval '1 day'}. */
    private static boolean isTime(List<Term> operand) {
        return !operand.isEmpty()
                && switch (operand.getFirst()) {
                    case Term.Constant constant ->
                        operand.size() == 1 && constant.value().isTextual() && !isInteger(constant);
                    case Term.Cast cast -> TIME_TYPE.matcher(cast.type()).matches();
                    case Term.Group group -> group.items().stream().anyMatch(Times::isTime);
                    case Term term -> TIME_FUNCTION.matcher(term.sql()).lookingAt();
                };
    }

    /** Turns milliseconds into a time. Text becomes one by itself. */
    private static Term asTime(Term term) {
        if (term instanceof Term.Group group) {
            return new Term.Group(group.items().stream()
                    .map(item -> item.size() == 1 ? List.of(asTime(item.getFirst())) : item)
                    .toList());
        }
        return isMillis(List.of(term)) || (term instanceof Term.Constant constant && isInteger(constant))
                ? new Term.Opaque("to_timestamp(CAST(" + term.sql() + " AS float8) / 1000)")
                : term;
    }

    private static boolean isInteger(Term.Constant constant) {
        return constant.value().isNumber()
                || INTEGER.matcher(constant.value().asText()).matches();
    }
}
