package io.propstore.property.schema;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.propstore.yaml.Fault;
import io.propstore.yaml.YamlReader;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads text as the data that a schema checks, within the limits on a check's memory. */
final class Documents {
    /** Arithmetic on a number with a larger exponent would write all its digits out. */
    private static final int MAX_SCALE = 2000;

    private final int maxItems;
    private final YamlReader.Limits yamlLimits;

    Documents(SchemaLimits limits, StoreLimits store) {
        this.maxItems = limits.schemaItems();
        this.yamlLimits =
                new YamlReader.Limits(store.nesting(), maxItems, store.value().asLongValue());
    }

    /** JSON and YAML are the data that they hold. Any other value is one string. */
    JsonNode read(String text, ValueType type) {
        if (type.isJson()) {
            return json(text);
        }
        return type.isYaml() ? yaml(text) : TextNode.valueOf(text);
    }

    /** For text that is known to be well-formed. */
    JsonNode json(String text) {
        try (JsonParser parser = Json.MAPPER.createParser(Json.withoutByteOrderMark(text))) {
            int items = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if ((token.isScalarValue() || token.isStructStart()) && ++items > maxItems) {
                    throw ErrorCode.TOO_LARGE.problem("JSON that is checked against a schema may have " + maxItems
                            + " items (propstore.limit.schema-items).");
                }
                if (token == JsonToken.VALUE_NUMBER_FLOAT
                        && Math.abs((long) parser.getDecimalValue().scale()) > MAX_SCALE) {
                    throw exponentTooLarge();
                }
            }
        } catch (NumberFormatException | JsonProcessingException _) {
            // That leaves only numbers that cannot be represented.
            throw exponentTooLarge();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Json.parse(text);
    }

    private JsonNode yaml(String text) {
        try {
            return YamlReader.readData(text, yamlLimits).root().data();
        } catch (Fault e) {
            throw ErrorCode.INVALID_VALUE.problem("Line " + e.line() + ": " + e.detail());
        }
    }

    private static Problem exponentTooLarge() {
        return ErrorCode.INVALID_VALUE.problem("With a schema, a number's exponent may be at most " + MAX_SCALE + ".");
    }
}
