package io.propstore.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Saves and restores records that hold trees, with the two facts that plain JSON loses: which text is a
 * {@link JsonString}, and which number is a decimal although it has no fraction. Each tree is written with one bit for
 * each of its scalars, in document order. A tree without such bits is read as it is.
 */
public final class Lossless {
    private static final String MARKS = "$markedScalars";
    private static final String TREE = "tree";

    private static final ObjectMapper MAPPER = Json.MAPPER
            .copy()
            .registerModule(new SimpleModule("lossless")
                    .addSerializer(JsonNode.class, new Writer())
                    .addDeserializer(JsonNode.class, new Reader<>(JsonNode.class))
                    .addDeserializer(ObjectNode.class, new Reader<>(ObjectNode.class)));

    private Lossless() {}

    public static String write(Record value) {
        try {
            return Json.withLoneSurrogatesEscaped(MAPPER.writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T extends Record> T read(String text, Class<T> type) {
        try {
            return MAPPER.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw Json.malformed(e);
        }
    }

    /** The bits of one tree, and the position of its next scalar. */
    private static final class Marks {
        private final BitSet bits;
        private int position;

        Marks(BitSet bits) {
            this.bits = bits;
        }

        void collect(JsonNode node) {
            if (node.isContainerNode()) {
                node.forEach(this::collect);
            } else {
                bits.set(position++, node instanceof JsonString || node.isBigDecimal());
            }
        }

        JsonNode apply(JsonNode node) {
            if (node instanceof ObjectNode object) {
                for (Map.Entry<String, JsonNode> field : object.properties()) {
                    field.setValue(apply(field.getValue()));
                }
            } else if (node instanceof ArrayNode array) {
                for (int index = 0; index < array.size(); index++) {
                    array.set(index, apply(array.get(index)));
                }
            } else if (bits.get(position++)) {
                return node.isTextual() ? new JsonString(node.textValue()) : Json.decimal(node.decimalValue());
            }
            return node;
        }
    }

    private static final class Writer extends JsonSerializer<JsonNode> {
        @Override
        public void serialize(JsonNode tree, JsonGenerator out, SerializerProvider provider) throws IOException {
            Marks marks = new Marks(new BitSet());
            marks.collect(tree);
            out.writeStartObject();
            out.writeBinaryField(MARKS, marks.bits.toByteArray());
            out.writeFieldName(TREE);
            tree.serialize(out, provider);
            out.writeEndObject();
        }
    }

    private static final class Reader<T extends JsonNode> extends JsonDeserializer<T> {
        private final Class<T> type;

        Reader(Class<T> type) {
            this.type = type;
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            JsonNode read = JsonNodeDeserializer.getDeserializer(JsonNode.class).deserialize(in, context);
            return type.cast(
                    read.has(MARKS)
                            ? new Marks(BitSet.valueOf(read.path(MARKS).binaryValue())).apply(read.path(TREE))
                            : read);
        }

        @Override
        public @Nullable T getNullValue(DeserializationContext context) {
            return type.isInstance(NullNode.getInstance()) ? type.cast(NullNode.getInstance()) : null;
        }
    }
}
