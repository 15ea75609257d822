package io.propstore.pipeline.reference;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.command.Declaration;
import io.propstore.command.Parameter;
import io.propstore.command.ParameterType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The JSON Schemas of parameters. */
final class ParameterSchemas {
    private ParameterSchemas() {}

    /** Those that have a name of their own. */
    static List<Parameter> named(Declaration declaration) {
        return declaration.parameters().stream()
                .filter(parameter -> parameter.type() != ParameterType.DYNAMIC)
                .toList();
    }

    static ObjectNode of(Parameter parameter) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("description", parameter.description());
        return switch (parameter.type()) {
            case TEXT, PATH, PATTERN, MEDIA_TYPE -> schema.put("type", "string");
            case ID -> schema.put("type", "string").put("format", "uuid");
            case INTEGER -> schema.put("type", "integer").put("minimum", parameter.min());
            case BOOLEAN -> schema.put("type", "boolean");
            case CHOICE -> schema.put("type", "string").set("enum", texts(parameter.words()));
            case DURATION -> schema.set("type", texts(List.of("number", "string")));
            case TAGS -> schema.set("type", texts(List.of("object", "string")));
            case LIST -> schema.set("type", texts(List.of("array", "string")));
            case VALUE, JSON, DYNAMIC -> schema;
        };
    }

    /** The map of a command's parameters, each under its name and its aliases. */
    static ObjectNode of(Declaration declaration, Function<Parameter, ObjectNode> schemaOf) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (Parameter parameter : named(declaration)) {
            List<String> names = Stream.concat(Stream.of(parameter.name()), parameter.aliases().stream())
                    .toList();
            names.forEach(name -> properties.set(name, schemaOf.apply(parameter)));
            if (parameter.required() && names.size() == 1) {
                schema.withArrayProperty("required").add(parameter.name());
            } else if (parameter.required()) {
                ArrayNode either = schema.withArrayProperty("allOf").addObject().putArray("oneOf");
                names.forEach(name -> either.addObject().putArray("required").add(name));
            }
        }
        return schema.put("additionalProperties", declaration.acceptsDynamicProperties());
    }

    static ArrayNode texts(List<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        texts.forEach(array::add);
        return array;
    }
}
