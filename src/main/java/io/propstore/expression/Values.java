package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.base.Ascii;
import io.propstore.json.JsonString;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What holds for values of every kind. */
public final class Values {
    private static final Comparator<JsonNode> SCALARS = (left, right) -> left.isNumber() && right.isNumber()
            ? left.decimalValue().compareTo(right.decimalValue())
            : left.equals(right) ? 0 : 1;

    private Values() {}

    /** Numbers are equal by value, and lists and maps by content. Values of different kinds never are. */
    public static boolean equal(JsonNode left, JsonNode right) {
        return left.equals(SCALARS, right);
    }

    /** A condition's value: true or false, also as text. */
    public static boolean truth(JsonNode value) {
        String word = value.isBoolean() || value.isTextual() ? value.asText().strip() : "";
        if (!Ascii.equalsIgnoreCase(word, "true") && !Ascii.equalsIgnoreCase(word, "false")) {
            throw failure("A condition must be true or false, not " + describe(value) + ".");
        }
        return Ascii.equalsIgnoreCase(word, "true");
    }

    /** A value in a few words, for a message. */
    public static String describe(JsonNode value) {
        return switch (value.getNodeType()) {
            case ARRAY -> "a list";
            case OBJECT -> "a map";
            case STRING -> "the text " + Problem.quote(value.textValue());
            case NUMBER -> "the number " + value.asText();
            default -> value.asText();
        };
    }

    public static Problem failure(String detail) {
        return ErrorCode.PIPELINE_FAILED.problem(detail);
    }

    static JsonNode orNull(@Nullable JsonNode value) {
        return value == null || value.isMissingNode() ? NullNode.getInstance() : value;
    }

    /** What is made of a JSON string is a JSON string too, so that "42" does not become a number by being trimmed. */
    static JsonNode derived(JsonNode source, JsonNode result) {
        return source instanceof JsonString && result.isTextual() ? new JsonString(result.textValue()) : result;
    }

    /** Orders two numbers, two texts or two truth values. */
    static int compare(JsonNode left, JsonNode right) {
        if (left.isNull() || right.isNull()) {
            throw new NullOrdering(left, right);
        }
        if (left.getNodeType() != right.getNodeType() || left.isContainerNode()) {
            throw failure(
                    "Cannot compare " + describe(left) + " with " + describe(right) + "." + Numbers.hint(left, right));
        }
        return left.isNumber()
                ? left.decimalValue().compareTo(right.decimalValue())
                : left.asText().compareTo(right.asText());
    }
}
