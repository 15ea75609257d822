package io.propstore.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.lang.reflect.RecordComponent;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a command.
 *
 * @param choices the constants of a parameter that is an enum
 */
public record Parameter(
        String name,
        List<String> aliases,
        String description,
        ParameterType type,
        boolean required,
        long min,
        ChronoUnit unit,
        List<?> choices,
        Param.Syntax syntax,
        boolean spelled,
        boolean deferred) {

    static Parameter of(RecordComponent component) {
        Param param = requireNonNull(component.getAnnotation(Param.class), component::toString);
        String name = param.name().isEmpty() ? component.getName() : param.name();
        ParameterType type = ParameterType.of(component.getType());
        List<String> aliases =
                name.equals("path") && type == ParameterType.PATH ? List.of("key") : List.of(param.aliases());
        boolean required =
                type != ParameterType.DYNAMIC && !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        List<?> choices =
                type == ParameterType.CHOICE ? List.of(component.getType().getEnumConstants()) : List.of();
        return new Parameter(
                name,
                aliases,
                param.value(),
                type,
                required,
                param.min(),
                param.unit(),
                choices,
                param.syntax(),
                param.spelled(),
                param.deferred());
    }

    /** The choices as users write them. */
    public List<String> words() {
        return choices.stream()
                .map(choice -> Ascii.toLowerCase(choice.toString()))
                .toList();
    }

    /** What an argument must be, as in "a whole number from 1". */
    public String expectation() {
        return switch (type) {
            case CHOICE -> type.description() + " " + String.join(", ", words());
            case INTEGER -> type.description() + " from " + min;
            case DURATION ->
                type.description() + ", or a number of "
                        + (unit == ChronoUnit.MILLIS ? "milliseconds" : Ascii.toLowerCase(unit.name()))
                        + (min > 0 ? " from " + min : "");
            default -> type.description();
        };
    }

    /** The argument as this parameter's Java type, or a refusal that says what it should be. */
    public Object convert(JsonNode argument, String namespace) {
        if ((type == ParameterType.PATH || type == ParameterType.PATTERN) && "".equals(argument.textValue())) {
            throw ErrorCode.INVALID_PATH.problem("'" + name + "' is empty. Give " + expectation()
                    + (required ? "." : ", or leave the parameter out."));
        }
        try {
            return type.convert(argument, this, namespace);
        } catch (IllegalArgumentException | ArithmeticException e) {
            String expected = expectation()
                    + switch (type) {
                        case INTEGER -> " to " + ParameterType.MAX_NUMBER;
                        case DURATION -> ", up to " + Durations.LONGEST.toDays() + " days";
                        default -> "";
                    };
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "'" + name + "' must be " + expected + ", not " + Problem.quote(Json.text(argument)) + ".");
        }
    }

    /** The argument that text from a query or form stands for. */
    public JsonNode argument(String text) {
        try {
            return type == ParameterType.JSON ? Json.parseParameter(text) : TextNode.valueOf(text);
        } catch (Problem e) {
            throw e.code().problem("'" + name + "' is read as JSON text. " + e.detail());
        }
    }
}
