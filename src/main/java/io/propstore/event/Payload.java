package io.propstore.event;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.json.Json;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event's payload as JSON text with a gap for each long string. Kept apart, a large value is not copied on its way
 * into the log, and is stored there once.
 */
public record Payload(String outline, List<String> longStrings) {
    private static final int LONG = 2048;
    private static final int USUAL_SIZE = 1536;

    /** Never part of JSON text, where control characters are escaped. */
    private static final String GAP = "\u0001";

    @RegisterForReflection
    record Sides(@Nullable Object origin, @Nullable Object target) {}

    public static Payload of(@Nullable Object origin, @Nullable Object target) {
        return outlined(new Sides(origin, target));
    }

    /** Unlike an envelope, a user's own payload may hold a lone surrogate, which must stay escaped. */
    public static Payload of(@Nullable Object content) {
        String json = Json.write(content);
        return json.contains("\\uD") ? new Payload(json, List.of()) : outlined(content);
    }

    private static Payload outlined(@Nullable Object content) {
        StringWriter outline = new StringWriter(USUAL_SIZE);
        List<String> longStrings = new ArrayList<>(0);
        try (JsonGenerator generator = new Outliner(Json.MAPPER.createGenerator(outline), longStrings)) {
            Json.MAPPER.writeValue(generator, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Payload(outline.toString(), longStrings);
    }

    /** In characters. */
    public long size() {
        long size = outline.length();
        for (String text : longStrings) {
            size += text.length();
        }
        return size;
    }

    public JsonNode tree() {
        StringBuilder json = new StringBuilder();
        appendTo(json);
        return Json.parse(json.toString());
    }

    /** With null for every long string. */
    JsonNode outlineTree() {
        return Json.parse(outline.replace(GAP, "null"));
    }

    void appendTo(StringBuilder json) {
        int start = 0;
        for (String text : longStrings) {
            int gap = outline.indexOf(GAP, start);
            json.append(outline, start, gap).append(Json.write(text));
            start = gap + 1;
        }
        json.append(start == 0 ? outline : outline.substring(start));
    }

    private static final class Outliner extends JsonGeneratorDelegate {
        private final List<String> longStrings;

        Outliner(JsonGenerator generator, List<String> longStrings) {
            super(generator, false);
            this.longStrings = longStrings;
        }

        @Override
        public void writeString(String text) throws IOException {
            // A NUL fits into a text column only in its escaped form.
            if (text.length() < LONG || text.indexOf('\0') >= 0) {
                super.writeString(text);
            } else {
                longStrings.add(text);
                super.writeRawValue(GAP);
            }
        }
    }
}
