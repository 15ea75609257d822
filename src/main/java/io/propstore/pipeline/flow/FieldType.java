package io.propstore.pipeline.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import io.propstore.expression.Budget;
import io.propstore.expression.Dates;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import io.propstore.yaml.YamlReader;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that {@code fields.add} converts to. No conversion drops a digit, and null stays null. */
enum FieldType {
    STRING,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BOOLEAN,
    ARRAY,
    MAP,
    DATETIME;

    private static final int MAX_DIGITS = 800;

    static FieldType named(String name) {
        List<String> names = Stream.of(values()).map(FieldType::name).toList();
        int index = names.indexOf(Ascii.toUpperCase(name.strip()));
        if (index < 0) {
            throw ErrorCode.INVALID_PARAMETER.problem("There is no type " + Problem.quote(name) + "."
                    + Spelling.suggestion(name, names) + " The types are " + String.join(", ", names) + ".");
        }
        return values()[index];
    }

    static FieldType ofNew(JsonNode value) {
        return value.isArray() ? ARRAY : value.isObject() ? MAP : STRING;
    }

    /** The type of a field that is overwritten. JSON has one type of number, so a whole one may become a fraction. */
    static Optional<FieldType> keptBy(JsonNode old, JsonNode value) {
        return switch (old.getNodeType()) {
            case NUMBER -> Optional.of(old.isIntegralNumber() && isLong(value) ? LONG : DOUBLE);
            case BOOLEAN -> Optional.of(BOOLEAN);
            case STRING, ARRAY, OBJECT -> Optional.of(ofNew(old));
            default -> Optional.empty();
        };
    }

    JsonNode convert(JsonNode value, String field, Budget budget) {
        try {
            return value.isNull() ? value : convert(value, budget);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw Values.failure("The field " + Problem.quote(field) + " is of type " + this + ", which "
                    + Values.describe(value) + " does not convert to."
                    + (this == DATETIME ? " Give " + Dates.EXPECTED + ", such as ${86400000}." : ""));
        }
    }

    private JsonNode convert(JsonNode value, Budget budget) {
        return switch (this) {
            case STRING -> value.isTextual() ? value : TextNode.valueOf(Json.text(value));
            case INT -> IntNode.valueOf(number(value).intValueExact());
            case LONG -> LongNode.valueOf(number(value).longValueExact());
            case FLOAT, DOUBLE -> Json.decimal(withFraction(number(value)));
            case BOOLEAN -> truth(Ascii.toLowerCase(value.asText().strip()));
            case ARRAY, MAP -> container(value, budget);
            case DATETIME -> TextNode.valueOf(Dates.parse(value, ZoneOffset.UTC).toString());
        };
    }

    /** It goes by the text, since a number that is written into the step arrives as it was typed. */
    private static boolean isLong(JsonNode value) {
        return Longs.tryParse(value.asText().strip()) != null;
    }

    private static BigDecimal number(JsonNode value) {
        BigDecimal number = new BigDecimal(Ascii.truncate(value.asText().strip(), MAX_DIGITS, "x"));
        require(Math.abs((long) number.scale()) < MAX_DIGITS);
        return number;
    }

    private static BigDecimal withFraction(BigDecimal number) {
        return number.scale() == 0 ? number.setScale(1) : number;
    }

    private static JsonNode truth(String word) {
        require(word.equals("true") || word.equals("false"));
        return BooleanNode.valueOf(word.equals("true"));
    }

    private JsonNode container(JsonNode value, Budget budget) {
        JsonNode given =
                value.isTextual() && YamlReader.isJson(value.textValue()) ? budget.json(value.textValue()) : value;
        require(ofNew(given) == this);
        return given;
    }

    private static void require(boolean converts) {
        if (!converts) {
            throw new IllegalArgumentException();
        }
    }
}
