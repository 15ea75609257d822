package io.propstore.command.transfer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Ints;
import io.propstore.concurrent.Pages;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the objects of JSON Lines or of a JSON array, one at a time and in bounded memory. It blocks. */
final class ObjectReader {
    private static final Set<String> VALUES = Set.of("value", "defaultValue");
    private static final Set<String> KNOWN = Set.of(
            "path",
            "key",
            "uuid",
            "value",
            "defaultValue",
            "type",
            "created",
            "updated",
            "timeToLive",
            "locked",
            "trashed",
            "revision",
            "tags",
            "schema",
            "enabled",
            "author",
            "attachments",
            "attachment",
            "chunk",
            "data",
            Lines.MORE);

    private static final int FIELD_BYTES = 2 << 20;

    /** An escape takes six bytes for one, and base64 with line breaks less than two. */
    private static final int ESCAPED = 6;

    @FunctionalInterface
    private interface Reading<T> {
        T from(JsonParser json) throws IOException;
    }

    private final BodyStream in;
    private final long maxValue;
    private final JsonFactory factory;
    private @Nullable JsonParser parser;
    private long line = 1;
    private boolean begun;
    private boolean morePromised;

    /** Whether the parser stands at the start of an object that has not been read. */
    private boolean atObject;

    ObjectReader(Pages<Buffer> body, long maxValue) {
        this.in = new BodyStream(body);
        this.maxValue = maxValue;
        this.factory = Json.MAPPER
                .getFactory()
                .rebuild()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Ints.saturatedCast(Math.max(2 * maxValue, FIELD_BYTES)))
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
    }

    /** Where the last object started. */
    long line() {
        return line;
    }

    /** False at the end, unless the input was cut off there. */
    boolean hasNext() {
        atObject = atObject || read(this::findObject);
        return atObject;
    }

    Optional<Fields> next() {
        if (!hasNext()) {
            return Optional.empty();
        }
        atObject = false;
        Fields fields = read(this::object);
        morePromised = fields.flag(Lines.MORE, false);
        return Optional.of(fields);
    }

    private <T> T read(Reading<T> reading) {
        try {
            if (parser == null) {
                parser = factory.createParser(in);
            }
            return reading.from(parser);
        } catch (JsonEOFException e) {
            throw cutOff();
        } catch (JsonProcessingException e) {
            throw e instanceof StreamConstraintsException
                            && e.getOriginalMessage().startsWith("String")
                    ? ErrorCode.TOO_LARGE.problem("A value may have " + maxValue + " bytes.")
                    : Json.malformed(e);
        } catch (NumberFormatException e) {
            throw Json.exponentTooLarge();
        } catch (IOException e) {
            throw ErrorCode.INVALID_VALUE.problem("The file is not text: " + e.getMessage());
        }
    }

    static Problem cutOff() {
        return ErrorCode.INVALID_VALUE.problem(
                "The file is cut off: more should follow. To import some lines of an export on purpose,"
                        + " remove the field 'more' from the last.");
    }

    private boolean findObject(JsonParser json) throws IOException {
        in.allow(FIELD_BYTES);
        JsonToken token = json.nextToken();
        if (token == null && !begun) {
            throw ErrorCode.INVALID_VALUE.problem("The body is empty. Send an export or a JSON array of envelopes.");
        }
        begun = true;
        while (token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY && json.getParsingContext().getNestingDepth() == 1)) {
            token = json.nextToken();
        }
        if (token == null) {
            if (morePromised) {
                throw cutOff();
            }
            return false;
        }
        line = json.currentTokenLocation().getLineNr();
        if (token != JsonToken.START_OBJECT) {
            throw ErrorCode.INVALID_VALUE.problem("Expected an envelope, such as {\"path\": \"a\", \"value\": \"b\"}.");
        }
        return true;
    }

    private Fields object(JsonParser json) throws IOException {
        ObjectNode object = Json.MAPPER.createObjectNode();
        boolean structured = false;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (!KNOWN.contains(name)) {
                throw ErrorCode.INVALID_VALUE.problem(
                        "An envelope has no field " + Problem.quote(name) + "." + Spelling.suggestion(name, KNOWN));
            }
            JsonToken token = json.nextToken();
            if (!VALUES.contains(name) || token == JsonToken.VALUE_NULL) {
                in.allow(FIELD_BYTES);
                object.set(
                        name,
                        Json.MAPPER
                                .reader()
                                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                                .<JsonNode>readTree(json));
            } else if (token == JsonToken.VALUE_STRING) {
                in.allow(ESCAPED * maxValue);
                object.put(name, json.getText());
            } else {
                in.allow(2 * maxValue);
                structured |= name.equals("value");
                object.put(name, text(json));
            }
        }
        return new Fields(line, object, structured);
    }

    /** Copies the current value without building a tree, and with its numbers as they are spelled. */
    private static String text(JsonParser json) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = Json.MAPPER.createGenerator(text)) {
            do {
                if (json.currentToken().isNumeric()) {
                    copy.writeNumber(json.getText());
                } else {
                    copy.copyCurrentEvent(json);
                }
            } while (!copy.getOutputContext().inRoot() && json.nextToken() != null);
        }
        return Json.withLoneSurrogatesEscaped(text.toString());
    }
}
