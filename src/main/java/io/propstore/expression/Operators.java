package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.google.common.base.CharMatcher;
import io.propstore.json.JsonString;
import io.propstore.problem.Problem;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;

/** What the operators between two values mean. */
final class Operators {
    @FunctionalInterface
    private interface Eager {
        JsonNode apply(JsonNode left, JsonNode right, Budget budget);
    }

    private Operators() {}

    /**
     * The operator is named as Spring's parser names it.
     *
     * @param selecting whether it stands in the condition of a selection
     */
    static Term binary(String operator, Term left, Term right, boolean selecting) {
        if (operator.equals("and") || operator.equals("or")) {
            boolean decisive = operator.equals("or");
            return scope -> {
                try {
                    if (Values.truth(left.evaluate(scope)) == decisive) {
                        return BooleanNode.valueOf(decisive);
                    }
                } catch (NullOrdering unknown) {
                    // As in SQL, the other side may still decide whether an item is selected.
                    if (selecting && Values.truth(right.evaluate(scope)) == decisive) {
                        return BooleanNode.valueOf(decisive);
                    }
                    throw unknown;
                }
                return BooleanNode.valueOf(Values.truth(right.evaluate(scope)));
            };
        }
        Eager eager = eager(operator);
        return scope ->
                scope.budget().keep(() -> eager.apply(left.evaluate(scope), right.evaluate(scope), scope.budget()));
    }

    private static Eager eager(String operator) {
        return switch (operator) {
            case "+" -> Operators::plus;
            case "-" -> arithmetic(Numbers::subtract);
            case "*" -> Operators::times;
            case "/" -> arithmetic(Numbers::divide);
            case "%" -> arithmetic(Numbers::remainder);
            case "^" -> arithmetic(Numbers::power);
            case "==" -> (left, right, budget) -> BooleanNode.valueOf(Values.equal(left, right));
            case "!=" -> (left, right, budget) -> BooleanNode.valueOf(!Values.equal(left, right));
            case "<" -> comparison(order -> order < 0);
            case "<=" -> comparison(order -> order <= 0);
            case ">" -> comparison(order -> order > 0);
            case ">=" -> comparison(order -> order >= 0);
            case "matches" -> Operators::matches;
            case "between" -> (left, right, budget) -> between(left, right);
            default -> throw Values.failure("The operator " + Problem.quote(operator) + " is not allowed.");
        };
    }

    private static Eager arithmetic(BinaryOperator<JsonNode> operation) {
        return (left, right, budget) -> operation.apply(left, right);
    }

    private static Eager comparison(IntPredicate holds) {
        return (left, right, budget) -> BooleanNode.valueOf(holds.test(Values.compare(left, right)));
    }

    /** Joined JSON strings are a JSON string. Any other text may bring JSON syntax in, and keeps the result ordinary text. */
    private static JsonNode plus(JsonNode left, JsonNode right, Budget budget) {
        if (!left.isTextual() && !right.isTextual()) {
            return Numbers.add(left, right);
        }
        JsonNode joined = new TextBuilder(budget).add(left).add(right).build();
        return isOtherText(left) || isOtherText(right) ? joined : new JsonString(joined.textValue());
    }

    private static boolean isOtherText(JsonNode value) {
        return value.isTextual() && !(value instanceof JsonString);
    }

    /** Data, and text that is a number, are not repeated: a price of '5' or 'n/a' times 2 is a mistake. */
    private static JsonNode times(JsonNode left, JsonNode right, Budget budget) {
        if (!left.isTextual() || !right.isIntegralNumber()) {
            return Numbers.multiply(left, right);
        }
        if (left instanceof JsonString || looksNumeric(left.textValue())) {
            throw Values.failure("Cannot calculate with " + Values.describe(left) + "." + Numbers.hint(left, right)
                    + " To repeat it, write .repeat(count).");
        }
        return TextMethods.repeat(
                left.textValue(), right.canConvertToInt() ? right.intValue() : Integer.MAX_VALUE, budget);
    }

    private static boolean looksNumeric(String text) {
        CharMatcher digit = CharMatcher.inRange('0', '9');
        return digit.or(CharMatcher.anyOf("+-., \r\n")).matchesAllOf(text) && digit.matchesAnyOf(text);
    }

    private static JsonNode matches(JsonNode text, JsonNode regex, Budget budget) {
        if (text.isContainerNode() || !regex.isTextual()) {
            throw Values.failure("'matches' needs text on both sides, not " + Values.describe(text) + " and "
                    + Values.describe(regex) + ".");
        }
        return BooleanNode.valueOf(!text.isNull() && TextMethods.matches(text.asText(), regex.textValue(), budget));
    }

    private static JsonNode between(JsonNode value, JsonNode bounds) {
        if (!bounds.isArray() || bounds.size() != 2) {
            throw Values.failure("'between' needs a list of two bounds, such as {1, 5}.");
        }
        int toLower = Values.compare(value, bounds.get(0));
        int toUpper = Values.compare(value, bounds.get(1));
        return BooleanNode.valueOf(toLower >= 0 && toUpper <= 0);
    }
}
