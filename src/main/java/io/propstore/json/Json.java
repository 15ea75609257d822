package io.propstore.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ValueNode;
import com.google.common.base.CharMatcher;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one JSON mapper. */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .nodeFactory(new Nodes())
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** A value takes up to 100 bytes in a tree, and as few as three in text. */
    public static final int TREE_GROWTH = 30;

    private static final int MAX_PARAMETER_VALUES = 250_000;
    private static final CharMatcher SURROGATE = CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE);

    /** The end of a parser's message, where it speaks of its own settings and state. */
    private static final Pattern FOR_PROGRAMMERS = Pattern.compile(
            "(?s)(, from `|: enable `| \\(not recognized as one| \\((for \\w+ starting|start marker) at).*|\\.$");

    private Json() {}

    /** Reads one document, or refuses it as {@code invalid_value}. */
    public static JsonNode parse(String text) {
        return read(text, JsonNode.class);
    }

    /** Reads a parameter, unless its tree would be too large. */
    public static JsonNode parseParameter(String text) {
        if (text.length() > MAX_PARAMETER_VALUES && check(text, Integer.MAX_VALUE) > MAX_PARAMETER_VALUES) {
            throw ErrorCode.TOO_LARGE.problem(
                    "A parameter may have " + MAX_PARAMETER_VALUES + " JSON values. Send it in smaller parts.");
        }
        return parse(text);
    }

    public static <T> T read(String text, Class<T> type) {
        try {
            return MAPPER.readValue(withoutByteOrderMark(text), type);
        } catch (JsonProcessingException e) {
            throw malformed(e);
        } catch (NumberFormatException e) {
            throw exponentTooLarge();
        }
    }

    /** Checks that the text is one document of limited nesting, and counts its values, without building it in memory. */
    public static int check(String text, int maxNesting) {
        try (JsonParser parser = MAPPER.createParser(withoutByteOrderMark(text))) {
            int values = 0;
            do {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    throw ErrorCode.INVALID_VALUE.problem("The value is empty, which is not JSON.");
                }
                values += token.isScalarValue() || token.isStructStart() ? 1 : 0;
                if (parser.getParsingContext().getNestingDepth() > maxNesting) {
                    throw ErrorCode.INVALID_VALUE.problem("The JSON is nested deeper than " + maxNesting + " levels.");
                }
            } while (!parser.getParsingContext().inRoot());
            if (parser.nextToken() != null) {
                throw ErrorCode.INVALID_VALUE.problem(
                        "More text follows the JSON document" + place(parser.currentTokenLocation()) + ".");
            }
            return values;
        } catch (JsonProcessingException e) {
            throw malformed(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String write(@Nullable Object value) {
        try {
            return withLoneSurrogatesEscaped(MAPPER.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] bytes(@Nullable Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode tree(@Nullable Object value) {
        return value instanceof JsonNode node ? node : MAPPER.valueToTree(value);
    }

    /** Returns the node for a decimal, which is written as 0.00000003 and not as 3E-8. */
    public static JsonNode decimal(BigDecimal number) {
        return MAPPER.getNodeFactory().numberNode(number);
    }

    /** A scalar as its text, and anything else as JSON. */
    public static String text(JsonNode node) {
        if (node.isBigDecimal()) {
            return Decimals.text(node.decimalValue());
        }
        return node.isContainerNode() ? write(node) : node.asText();
    }

    /** Editors on Windows begin a file with this mark. It is stored like any text, and ignored by parsers. */
    public static String withoutByteOrderMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** JSON may hold half a surrogate pair as an escape, but UTF-8 cannot hold it as a character. */
    public static String withLoneSurrogatesEscaped(String json) {
        if (SURROGATE.matchesNoneOf(json)) {
            return json;
        }
        StringBuilder escaped = new StringBuilder(json.length());
        json.codePoints().forEach(point -> {
            if (Character.getType(point) == Character.SURROGATE) {
                escaped.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits((char) point));
            } else {
                escaped.appendCodePoint(point);
            }
        });
        return escaped.toString();
    }

    /** For a number that is well-formed, but that a tree cannot hold. */
    public static Problem exponentTooLarge() {
        return ErrorCode.INVALID_VALUE.problem("A number in the JSON has an exponent of more than nine digits.");
    }

    /** A parser's complaint as {@code invalid_value}. */
    public static Problem malformed(JsonProcessingException e) {
        String cause = FOR_PROGRAMMERS.matcher(e.getOriginalMessage()).replaceFirst("");
        String verdict = e instanceof StreamConstraintsException ? "past a limit" : "not well-formed";
        return ErrorCode.INVALID_VALUE.problem(
                "The JSON is " + verdict + place(e.getLocation()) + ": " + cause + (cause.endsWith("?") ? "" : "."));
    }

    private static String place(@Nullable JsonLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    /** A number close to the limit of {@link BigDecimal} would be written as one that cannot be read again. */
    private static final class Nodes extends JsonNodeFactory {
        private static final long serialVersionUID = 1L;
        private static final int MAX_SCALE = 1_100_000_000;

        @Override
        public ValueNode numberNode(@Nullable BigDecimal number) {
            if (number != null && Math.abs((long) number.scale()) > MAX_SCALE) {
                throw exponentTooLarge();
            }
            return super.numberNode(number == null ? null : Decimals.plain(number));
        }
    }
}
