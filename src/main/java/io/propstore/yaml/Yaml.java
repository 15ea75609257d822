package io.propstore.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A part of a YAML document. Each of its refusals is a {@link Fault} at its line. */
public sealed interface Yaml {
    /** Counted from 1. */
    int line();

    /** As data, with the types that YAML 1.2 gives its scalars. No digit is lost. */
    JsonNode data();

    /** Whether it is left empty, or says {@code null}. */
    default boolean isNull() {
        return false;
    }

    default Fault fault(String detail) {
        boolean pasted = this instanceof Scalar scalar && scalar.text().contains(SyntaxFaults.NO_BREAK_SPACE);
        return new Fault(
                ErrorCode.INVALID_PIPELINE, pasted ? detail + " " + SyntaxFaults.PLAIN_SPACES : detail, line());
    }

    /** Runs a check, and gives its refusal this line unless it has one. */
    default <T> T checked(Supplier<T> check) {
        try {
            return check.get();
        } catch (Problem e) {
            throw e instanceof Fault ? e : new Fault(e.code(), e.detail(), line());
        }
    }

    /** A scalar as it was typed. {@code what} names it in the refusal of anything else, as in "'id'". */
    default String text(String what) {
        if (this instanceof Scalar scalar && !isNull()) {
            return scalar.text();
        }
        throw fault(what + " must be text.");
    }

    /** A list's items; none if it is left empty. */
    default List<Yaml> list(String what) {
        if (this instanceof Sequence sequence) {
            return sequence.items();
        }
        if (!isNull()) {
            throw fault(what + " must be a list. Start each item with '- '.");
        }
        return List.of();
    }

    /** A map; an empty one if it is left empty. */
    default Mapping map(String what) {
        if (this instanceof Mapping mapping) {
            return mapping;
        }
        if (!isNull()) {
            throw fault(what + " must be a map of names and values, as in {name: value}.");
        }
        return new Mapping(line(), Map.of());
    }

    /** @param plain whether it has neither quotes nor a tag, so that its spelling decides its type */
    record Scalar(int line, String text, boolean plain) implements Yaml {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
        private static final Set<String> BOOLEANS = Set.of("true", "True", "TRUE", "false", "False", "FALSE");
        private static final Pattern WHOLE = Pattern.compile("[-+]?[0-9]+");
        private static final Pattern OTHER_BASE = Pattern.compile("0x[0-9a-fA-F]+|0o[0-7]+");
        private static final Pattern DECIMAL =
                Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]{1,3})?");

        /** More digits than JSON is read with stay text. */
        private static final int LONGEST_NUMBER = 800;

        @Override
        public boolean isNull() {
            return plain && NULLS.contains(text);
        }

        @Override
        public JsonNode data() {
            if (isNull()) {
                return NullNode.getInstance();
            }
            if (!plain || text.length() > LONGEST_NUMBER) {
                return TextNode.valueOf(text);
            }
            if (BOOLEANS.contains(text)) {
                return BooleanNode.valueOf(Boolean.parseBoolean(text));
            }
            if (WHOLE.matches(text)) {
                return whole(new BigInteger(text));
            }
            if (OTHER_BASE.matches(text)) {
                return whole(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8));
            }
            return DECIMAL.matches(text) ? Json.decimal(new BigDecimal(text)) : TextNode.valueOf(text);
        }

        private static JsonNode whole(BigInteger number) {
            if (number.bitLength() < Integer.SIZE) {
                return IntNode.valueOf(number.intValue());
            }
            return number.bitLength() < Long.SIZE
                    ? LongNode.valueOf(number.longValue())
                    : BigIntegerNode.valueOf(number);
        }
    }

    record Sequence(int line, List<Yaml> items) implements Yaml {
        @Override
        public JsonNode data() {
            ArrayNode array = JsonNodeFactory.instance.arrayNode(items.size());
            items.forEach(item -> array.add(item.data()));
            return array;
        }
    }

    record Entry(Scalar key, Yaml value) {
        public String name() {
            return key.text();
        }
    }

    /** @param entries by name, in the order written */
    record Mapping(int line, Map<String, Entry> entries) implements Yaml {
        @Override
        public JsonNode data() {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            entries.forEach((name, entry) -> object.set(name, entry.value().data()));
            return object;
        }

        public Optional<Yaml> get(String name) {
            return Optional.ofNullable(entries.get(name)).map(Entry::value);
        }

        /** This map, if it has no other keys. */
        public Mapping withOnly(Collection<String> keys, String what) {
            for (Entry entry : entries.values()) {
                if (!keys.contains(entry.name())) {
                    throw entry.key()
                            .fault(what + " has no key " + Problem.quote(entry.name()) + "."
                                    + Spelling.suggestion(entry.name(), keys) + " It takes " + String.join(", ", keys)
                                    + ".");
                }
            }
            return this;
        }
    }
}
