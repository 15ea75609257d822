package io.propstore.command.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One object of an import, whose fields are read by their types. A field that is null is read as a missing one.
 *
 * @param line where it starts
 * @param structured whether {@code value} was not a string; it is then held as its JSON text
 */
record Fields(long line, ObjectNode object, boolean structured) {
    boolean has(String name) {
        return object.hasNonNull(name);
    }

    /** Also of the fields that are null, but for the type, which no property is without. */
    Set<String> names() {
        return object.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> has(name) || !name.equals("type"))
                .collect(Collectors.toSet());
    }

    @Nullable
    String text(String name) {
        return get(name, JsonNode::isTextual, "a string").textValue();
    }

    String requiredText(String name) {
        String text = text(name);
        if (text == null) {
            throw ErrorCode.INVALID_VALUE.problem("The field '" + name + "' is missing.");
        }
        return text;
    }

    /** 0 if it is missing. */
    long count(String name) {
        return get(
                        name,
                        node -> node.isIntegralNumber() && node.canConvertToLong() && node.asLong() >= 0,
                        "a whole number from 0")
                .asLong();
    }

    boolean flag(String name, boolean otherwise) {
        return get(name, JsonNode::isBoolean, "true or false").asBoolean(otherwise);
    }

    /** A missing node if it is missing. */
    JsonNode get(String name, Predicate<JsonNode> fits, String expectation) {
        if (!has(name)) {
            return MissingNode.getInstance();
        }
        JsonNode node = object.get(name);
        if (!fits.test(node)) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "'" + name + "' must be " + expectation + ", not " + Problem.quote(node) + ".");
        }
        return node;
    }
}
