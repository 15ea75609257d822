package io.propstore.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.ValueType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The types that parameters can have, and how an argument, which over HTTP is always text, becomes each. */
public enum ParameterType {
    TEXT(String.class, "text"),
    VALUE(Value.class, "text; in a pipeline also null, or a map or list to be stored as JSON"),
    PATH(PropertyPath.class, "a path"),
    PATTERN(PathPattern.class, "a pattern"),
    MEDIA_TYPE(ValueType.class, "a media type"),
    INTEGER(Long.class, "a whole number"),
    DURATION(Duration.class, "a length of time such as 500ms, 30s, 15m, 12h or 7d"),
    BOOLEAN(Boolean.class, "true or false"),
    ID(UUID.class, "a uuid"),
    CHOICE(Enum.class, "one of"),
    TAGS(Tags.class, "an object of strings, or text such as 'a:1, b:2'"),
    LIST(List.class, "a list of names, or names separated by commas"),
    /** Any data, null included. Over HTTP it is JSON text. */
    JSON(JsonNode.class, "JSON"),
    DYNAMIC(DynamicProperties.class, "any other names with their values");

    /** Keeps sums of times and revisions far from overflow. */
    static final long MAX_NUMBER = 1L << 53;

    private static final int MAX_DIGITS = 100;

    private final Class<?> javaType;
    private final String description;

    ParameterType(Class<?> javaType, String description) {
        this.javaType = javaType;
        this.description = description;
    }

    static ParameterType of(Class<?> type) {
        return Stream.of(values())
                .filter(each -> each.javaType.isAssignableFrom(type))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No parameter can be a " + type));
    }

    public String description() {
        return description;
    }

    /** Whether null is one of its values. For the others, null counts as not given. */
    boolean hasNull() {
        return this == VALUE || this == JSON;
    }

    /** Fails with an {@link IllegalArgumentException} or {@link ArithmeticException} if the argument does not fit. */
    Object convert(JsonNode argument, Parameter parameter, String namespace) {
        return switch (this) {
            case TEXT -> Json.text(argument);
            case VALUE -> new Value(argument);
            case PATH -> PropertyPath.parse(scalar(argument), namespace);
            case PATTERN -> PathPattern.parse(scalar(argument), namespace);
            case MEDIA_TYPE -> ValueType.parse(scalar(argument));
            case INTEGER -> integer(scalar(argument), parameter);
            case DURATION -> duration(scalar(argument), parameter);
            case BOOLEAN -> choose(argument, List.of(true, false));
            case ID -> UUID.fromString(scalar(argument).strip());
            case CHOICE -> choose(argument, parameter.choices());
            case TAGS -> Tags.of(argument);
            case LIST -> list(argument);
            case JSON, DYNAMIC -> argument;
        };
    }

    private static String scalar(JsonNode argument) {
        if (argument.isContainerNode()) {
            throw new IllegalArgumentException();
        }
        return argument.asText();
    }

    /** Refuses a number that would take long to compute with. */
    static BigDecimal decimal(String text) {
        BigDecimal number = new BigDecimal(Ascii.truncate(text.strip(), MAX_DIGITS, "x"));
        if (Math.abs((long) number.scale()) > MAX_DIGITS) {
            throw new IllegalArgumentException();
        }
        return number;
    }

    private static long integer(String text, Parameter parameter) {
        long number = decimal(text).longValueExact();
        if (number < parameter.min() || number > MAX_NUMBER) {
            throw new IllegalArgumentException();
        }
        return number;
    }

    private static Duration duration(String text, Parameter parameter) {
        Duration duration = Durations.parse(text, parameter.unit());
        if (duration.compareTo(Duration.of(parameter.min(), parameter.unit())) < 0) {
            throw new IllegalArgumentException();
        }
        return duration;
    }

    private static Object choose(JsonNode argument, List<?> choices) {
        String text = scalar(argument).strip();
        return choices.stream()
                .filter(choice -> Ascii.equalsIgnoreCase(choice.toString(), text))
                .findFirst()
                .orElseThrow(IllegalArgumentException::new);
    }

    private static List<String> list(JsonNode argument) {
        JsonNode given =
                argument.asText().stripLeading().startsWith("[") ? Json.parseParameter(argument.asText()) : argument;
        return given.isArray()
                ? given.valueStream().map(ParameterType::scalar).toList()
                : Splitter.on(',').trimResults().omitEmptyStrings().splitToList(scalar(given));
    }
}
