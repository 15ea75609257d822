package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.command.Param;
import io.propstore.command.Parameter;
import io.propstore.command.ParameterType;
import io.propstore.expression.Template;
import io.propstore.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads values, and parses the expressions in them. */
final class ArgumentReader {
    /** Which scalars are text as it was typed, whatever YAML would make of them. */
    private enum Spelled {
        NONE,
        OUTERMOST,
        ALL
    }

    private ArgumentReader() {}

    /** Any data. */
    static Argument data(Yaml yaml) {
        return read(yaml, Spelled.NONE);
    }

    static Argument of(Parameter parameter, Yaml yaml) {
        Argument argument = isAddress(parameter) && yaml instanceof Yaml.Scalar scalar && !scalar.isNull()
                ? text(scalar, Template::parseAddress)
                : read(yaml, spelled(parameter));
        if (!(argument instanceof Argument.Literal)) {
            String refusal = "'" + parameter.name() + "' takes no expressions";
            if (parameter.syntax() == Param.Syntax.QUERY) {
                throw yaml.fault(
                        refusal
                                + ", so that no value can change the query. Write :name there, and give the value in 'params'.");
            }
            if (parameter.syntax() == Param.Syntax.LITERAL) {
                throw yaml.fault(refusal + ", since it is read before any run.");
            }
        }
        return argument;
    }

    /** The value with nothing in it taken for an expression. */
    static JsonNode source(Parameter parameter, Yaml yaml) {
        return yaml instanceof Yaml.Scalar scalar ? scalar(scalar, spelled(parameter)) : yaml.data();
    }

    private static boolean isAddress(Parameter parameter) {
        return parameter.type() == ParameterType.PATH
                || Given.holdsPatterns(parameter)
                || parameter.syntax() == Param.Syntax.URL;
    }

    private static Spelled spelled(Parameter parameter) {
        return switch (parameter.type()) {
            case JSON, DYNAMIC -> parameter.spelled() ? Spelled.OUTERMOST : Spelled.NONE;
            case TAGS, LIST -> Spelled.ALL;
            default -> Spelled.OUTERMOST;
        };
    }

    private static Argument read(Yaml yaml, Spelled spelled) {
        Spelled inner = spelled == Spelled.ALL ? spelled : Spelled.NONE;
        if (yaml instanceof Yaml.Sequence sequence) {
            return items(
                    sequence.items().stream().map(item -> read(item, inner)).toList());
        }
        if (yaml instanceof Yaml.Mapping mapping) {
            return fields(mapping.entries().values().stream()
                    .map(entry -> Map.entry(text(entry.key(), Template::parse), read(entry.value(), inner)))
                    .toList());
        }
        Yaml.Scalar scalar = (Yaml.Scalar) yaml;
        JsonNode value = scalar(scalar, spelled);
        return value.isTextual() ? text(scalar, Template::parse) : new Argument.Literal(value);
    }

    private static JsonNode scalar(Yaml.Scalar scalar, Spelled spelled) {
        return spelled == Spelled.NONE || scalar.isNull() ? scalar.data() : TextNode.valueOf(scalar.text());
    }

    private static Argument text(Yaml.Scalar scalar, Function<String, Template> parser) {
        Template template = scalar.checked(() -> parser.apply(scalar.text()));
        return template.isLiteral()
                ? new Argument.Literal(TextNode.valueOf(template.literal()))
                : new Argument.Text(template);
    }

    private static Argument items(List<Argument> items) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode(items.size());
        for (Argument item : items) {
            if (!(item instanceof Argument.Literal literal)) {
                return new Argument.Items(items);
            }
            array.add(literal.value());
        }
        return new Argument.Literal(array);
    }

    private static Argument fields(List<Map.Entry<Argument, Argument>> fields) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (Map.Entry<Argument, Argument> field : fields) {
            if (!(field.getKey() instanceof Argument.Literal key
                    && field.getValue() instanceof Argument.Literal value)) {
                return new Argument.Fields(fields);
            }
            object.set(key.value().asText(), value.value());
        }
        return new Argument.Literal(object);
    }
}
