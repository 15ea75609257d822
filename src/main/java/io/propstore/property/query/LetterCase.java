package io.propstore.property.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives all that depends on letter case a collation that knows Unicode, whatever the column's or the database's is. */
final class LetterCase {
    private static final String COLLATE = " COLLATE unicode_case";
    private static final Set<String> OPERATORS =
            Set.of("ilike", "not ilike", "similar to", "not similar to", "~", "~*", "!~", "!~*");
    private static final Set<String> FUNCTIONS = Set.of("lower", "upper", "initcap");

    private LetterCase() {}

    /** Appends empty text to each left operand. That needs no parentheses, so PostgreSQL still decides what binds. */
    static List<Term> fit(List<Term> terms) {
        List<Term> fitted = new ArrayList<>();
        for (int index = 0; index < terms.size(); index++) {
            if (index > 0
                    && !(terms.get(index - 1) instanceof Term.Operator)
                    && Term.isOneOf(terms, index, OPERATORS)) {
                fitted.add(new Term.Operator("||"));
                fitted.add(new Term.Opaque("''::text" + COLLATE));
            }
            fitted.add(terms.get(index));
        }
        return fitted;
    }

    /** The SQL of a function's first argument. */
    static String fit(String function, String argument) {
        return FUNCTIONS.contains(function) || function.startsWith("regexp_")
                ? "(" + argument + ")" + COLLATE
                : argument;
    }
}
