package io.propstore.property.query;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;

/**
 * A piece of a checked expression, with the SQL that we wrote for it. An expression is a flat list of operands and
 * operators: JSqlParser and PostgreSQL disagree on how tightly operators bind, and PostgreSQL decides.
 */
sealed interface Term {
    String sql();

    static String sql(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(joining(" "));
    }

    static boolean isOneOf(List<Term> terms, int index, Set<String> operators) {
        return index >= 0 && terms.get(index) instanceof Operator operator && operators.contains(operator.sql());
    }

    /** In lower case. */
    record Operator(String sql) implements Term {}

    /** A literal, or the value of a parameter. */
    record Constant(JsonNode value, boolean parameter) implements Term {
        @Override
        public String sql() {
            return Literals.of(value);
        }
    }

    /** A field of the envelope. */
    record Field(Source source, String name) implements Term {
        @Override
        public String sql() {
            return source.column(name);
        }
    }

    /** Expressions in parentheses. */
    record Group(List<List<Term>> items) implements Term {
        @Override
        public String sql() {
            return items.stream().map(item -> Term.sql(item)).collect(joining(", ", "(", ")"));
        }
    }

    /** Text becomes JSON by way of the functions that mend what PostgreSQL would stumble over. */
    record Cast(Term operand, String type) implements Term {
        boolean isJson() {
            return type.equals("json") || type.equals("jsonb");
        }

        @Override
        public String sql() {
            return "CAST(" + (isJson() ? type + "_text(CAST(" + operand.sql() + " AS text))" : operand.sql()) + " AS "
                    + type + ")";
        }
    }

    /** A function's result that is one of the columns with epoch milliseconds. */
    record Millis(String sql) implements Term {}

    /** Any other operand. */
    record Opaque(String sql) implements Term {}
}
