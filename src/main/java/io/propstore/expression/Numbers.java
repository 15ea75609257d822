package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.google.common.base.CharMatcher;
import io.propstore.json.Json;
import io.propstore.problem.Problem;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/** Exact arithmetic. A result is a whole number if both operands are, and otherwise a decimal. */
final class Numbers {
    /** As many as JSON text may have, so that every result can be read again. */
    static final int MAX_DIGITS = 990;

    private Numbers() {}

    static JsonNode add(JsonNode left, JsonNode right) {
        return apply(left, right, BigDecimal::add);
    }

    static JsonNode subtract(JsonNode left, JsonNode right) {
        return apply(left, right, BigDecimal::subtract);
    }

    static JsonNode multiply(JsonNode left, JsonNode right) {
        return apply(left, right, BigDecimal::multiply);
    }

    /** Whole numbers divide to a whole number, as in Java. */
    static JsonNode divide(JsonNode left, JsonNode right) {
        return apply(
                left,
                right,
                (dividend, divisor) -> areWhole(left, right)
                        ? dividend.divide(nonZero(divisor), 0, RoundingMode.DOWN)
                        : quotient(dividend, divisor));
    }

    static JsonNode remainder(JsonNode left, JsonNode right) {
        return apply(left, right, (dividend, divisor) -> dividend.remainder(nonZero(divisor)));
    }

    static JsonNode power(JsonNode left, JsonNode right) {
        BigDecimal base = operand(left);
        BigDecimal exponent = operand(right);
        if (exponent.stripTrailingZeros().scale() > 0) {
            double result = Math.pow(base.doubleValue(), exponent.doubleValue());
            if (!Double.isFinite(result)) {
                throw Values.failure(left + " ^ " + right + " is not a finite real number.");
            }
            return node(BigDecimal.valueOf(result), false);
        }
        // A factor of at least two adds a digit in every four steps or fewer.
        if (exponent.abs().multiply(BigDecimal.valueOf(base.precision())).compareTo(BigDecimal.valueOf(4L * MAX_DIGITS))
                > 0) {
            throw tooLong();
        }
        BigDecimal result = bounded(base.pow(exponent.abs().intValue()));
        return exponent.signum() < 0
                ? node(quotient(BigDecimal.ONE, result), false)
                : node(result, areWhole(left, right));
    }

    /** Exact where that is possible, and otherwise to 34 digits beyond the dividend's whole part. */
    static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        try {
            return dividend.divide(nonZero(divisor));
        } catch (ArithmeticException endless) {
            int wholeDigits = Math.max(0, dividend.precision() - dividend.scale());
            return dividend.divide(divisor, new MathContext(wholeDigits + MathContext.DECIMAL128.getPrecision()));
        }
    }

    /** Reads a literal or a user's text; it is a whole number if it has only digits. */
    static JsonNode parse(String text) {
        if (text.length() > 2 * MAX_DIGITS) {
            throw tooLong();
        }
        try {
            return node(new BigDecimal(text), CharMatcher.anyOf(".eE").matchesNoneOf(text));
        } catch (NumberFormatException e) {
            throw Values.failure(Problem.quote(text) + " is not a number.");
        }
    }

    static BigDecimal operand(JsonNode value) {
        if (!value.isNumber()) {
            throw Values.failure("Cannot calculate with " + Values.describe(value) + "." + hint(value, value));
        }
        return bounded(value.decimalValue());
    }

    /** The node that parsing the number's JSON would give. */
    static JsonNode node(BigDecimal number, boolean whole) {
        bounded(number);
        if (!whole) {
            return Json.decimal(number.scale() < 0 ? number.setScale(0, RoundingMode.UNNECESSARY) : number);
        }
        BigInteger integer = number.toBigIntegerExact();
        if (integer.bitLength() < Integer.SIZE) {
            return IntNode.valueOf(integer.intValue());
        }
        return integer.bitLength() < Long.SIZE
                ? LongNode.valueOf(integer.longValue())
                : BigIntegerNode.valueOf(integer);
    }

    /** A sentence, with a leading space, for operands of which one may be a number in text. */
    static String hint(JsonNode left, JsonNode right) {
        return left.isTextual() || right.isTextual() ? " @convert.toNumber(text) makes a number of text." : "";
    }

    private static JsonNode apply(JsonNode left, JsonNode right, BinaryOperator<BigDecimal> operation) {
        return node(operation.apply(operand(left), operand(right)), areWhole(left, right));
    }

    private static boolean areWhole(JsonNode left, JsonNode right) {
        return left.isIntegralNumber() && right.isIntegralNumber();
    }

    private static BigDecimal nonZero(BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw Values.failure("Division by zero.");
        }
        return divisor;
    }

    private static BigDecimal bounded(BigDecimal number) {
        long scale = number.scale();
        if (Math.max(number.precision() - scale, 0) + Math.max(scale, 0) > MAX_DIGITS) {
            throw tooLong();
        }
        return number;
    }

    private static Problem tooLong() {
        return Values.failure("A number is too large: it may have " + MAX_DIGITS + " digits.");
    }
}
