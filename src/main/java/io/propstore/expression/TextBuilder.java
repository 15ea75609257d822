package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Throwables;
import io.propstore.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Makes text within a budget. It is a writer so that JSON is cut off as soon as it grows too long. */
final class TextBuilder extends Writer {
    private final Budget budget;
    private final List<String> parts = new ArrayList<>();
    private long length;

    TextBuilder(Budget budget) {
        this.budget = budget;
        budget.allocateText(0);
    }

    /** A value as it reads inside text: a scalar as itself, and a list or map as JSON. */
    static String textOf(JsonNode value, Budget budget) {
        return value.isContainerNode() ? new TextBuilder(budget).addJson(value).toString() : Json.text(value);
    }

    TextBuilder add(String part) {
        budget.checkTime();
        if (!part.isEmpty()) {
            length += part.length();
            budget.checkSize(Weight.ofText(length));
            budget.allocate(Weight.ofText(part.length()));
            parts.add(part);
        }
        return this;
    }

    TextBuilder add(JsonNode value) {
        return add(textOf(value, budget));
    }

    TextBuilder addJson(JsonNode value) {
        try {
            Json.MAPPER.writeValue(this, value);
            return this;
        } catch (IOException e) {
            Throwables.throwIfUnchecked(Throwables.getRootCause(e));
            throw new UncheckedIOException(e);
        }
    }

    JsonNode build() {
        return TextNode.valueOf(toString());
    }

    @Override
    public void write(char[] characters, int offset, int count) {
        add(new String(characters, offset, count));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    @Override
    public String toString() {
        return String.join("", parts);
    }
}
