package io.propstore.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Every function whose name starts with {@code @}. */
final class Helpers {
    private static final List<Builtin> GENERAL = List.of(
            Builtin.helper("@json.load(text)", Helpers::load),
            Builtin.helper(
                    "@json.stringify(value)",
                    call -> new TextBuilder(call.budget()).addJson(call.get(0)).build()),
            Builtin.helper(
                    "@text.uuid()", call -> call.budget().text(UUID.randomUUID().toString())),
            Builtin.helper("@list.add(list, items…)", Helpers::add),
            Builtin.helper(
                    "@list.size(list)", call -> IntNode.valueOf(listOrNull(call).size())),
            Builtin.helper(
                    "@list.first(list)", call -> Values.orNull(listOrNull(call).get(0))),
            Builtin.helper(
                    "@list.last(list)",
                    call -> Values.orNull(listOrNull(call).get(call.get(0).size() - 1))),
            Builtin.helper("@list.join(list, separator)", Helpers::join),
            Builtin.helper("@calc.sum(numbers…)", call -> sum(numbers(call))),
            Builtin.helper("@calc.avg(numbers…)", call -> average(numbers(call))),
            Builtin.helper(
                    "@calc.min(numbers…)",
                    call -> Values.orNull(
                            numbers(call).stream().min(Values::compare).orElse(null))),
            Builtin.helper(
                    "@calc.max(numbers…)",
                    call -> Values.orNull(
                            numbers(call).stream().max(Values::compare).orElse(null))),
            Builtin.helper("@calc.round(number, places?)", Helpers::round),
            Builtin.helper(
                    "@hash.sha256(value)",
                    call -> call.budget()
                            .text(Hashing.sha256().hashBytes(bytes(call)).toString())),
            Builtin.helper("@convert.toBase64(value)", Helpers::toBase64),
            Builtin.helper("@convert.fromBase64(text)", Helpers::fromBase64),
            Builtin.helper(
                    "@convert.toNumber(text)",
                    call -> Numbers.parse(call.text(0).strip())),
            Builtin.helper(
                    "@user.username()",
                    call -> call.budget().text(call.scope().actor().caller().name())),
            Builtin.helper(
                    "@instance.namespace()",
                    call -> call.budget().text(call.scope().actor().caller().namespace())));

    static final Map<String, Builtin> ALL = Builtin.byName(
            Stream.of(GENERAL, PropertyHelpers.ALL, DateHelpers.ALL).flatMap(List::stream));

    private Helpers() {}

    /** The helper that a call with so many arguments means. */
    static Builtin find(String name, int count) {
        Builtin helper = ALL.get(name);
        if (helper == null) {
            throw Values.failure(
                    "There is no helper " + Problem.quote(name) + "." + Spelling.suggestion(name, ALL.keySet()));
        }
        if (!helper.takes(count)) {
            throw Arguments.wrongCount(count, helper.signature());
        }
        return helper;
    }

    /** A list or map is taken as it is, so that it does not matter whether a body was parsed already. */
    private static JsonNode load(Arguments call) {
        if (!call.get(0).isTextual()) {
            return call.get(0);
        }
        try {
            return call.budget().json(call.text(0));
        } catch (Problem e) {
            throw e.code() == ErrorCode.INVALID_VALUE ? Values.failure(e.detail()) : e;
        }
    }

    /** Null counts as an empty list, as a cache answers it and as a variable starts. */
    private static JsonNode listOrNull(Arguments call) {
        return call.get(0).isNull() ? Json.MAPPER.createArrayNode() : call.list(0);
    }

    private static JsonNode add(Arguments call) {
        ListBuilder list = new ListBuilder(call.budget(), listOrNull(call));
        call.values().stream().skip(1).forEach(list::add);
        return list.build();
    }

    private static JsonNode join(Arguments call) {
        TextBuilder text = new TextBuilder(call.budget());
        JsonNode list = listOrNull(call);
        for (int index = 0; index < list.size(); index++) {
            text.add(index == 0 ? "" : call.text(1)).add(list.get(index));
        }
        return text.build();
    }

    /** The items of the one list that is given, or else the arguments themselves. */
    private static List<JsonNode> numbers(Arguments call) {
        boolean listed = call.values().size() == 1
                && (call.get(0).isArray() || call.get(0).isNull());
        List<JsonNode> numbers = listed ? call.get(0).valueStream().toList() : call.values();
        numbers.forEach(Numbers::operand);
        return numbers;
    }

    private static JsonNode sum(List<JsonNode> numbers) {
        return numbers.stream().reduce(IntNode.valueOf(0), Numbers::add);
    }

    private static JsonNode average(List<JsonNode> numbers) {
        if (numbers.isEmpty()) {
            return NullNode.getInstance();
        }
        BigDecimal average = Numbers.quotient(sum(numbers).decimalValue(), BigDecimal.valueOf(numbers.size()));
        return Numbers.node(average, average.scale() <= 0);
    }

    private static JsonNode round(Arguments call) {
        int places = call.has(1) ? call.integer(1) : 0;
        if (places < -Numbers.MAX_DIGITS || places > Numbers.MAX_DIGITS) {
            throw call.expected(1, "from -" + Numbers.MAX_DIGITS + " to " + Numbers.MAX_DIGITS);
        }
        return Numbers.node(Numbers.operand(call.get(0)).setScale(places, RoundingMode.HALF_UP), places <= 0);
    }

    private static byte[] bytes(Arguments call) {
        if (call.get(0).isNull()) {
            throw call.expected(0, "a value");
        }
        String text = TextBuilder.textOf(call.get(0), call.budget());
        call.budget().allocate(Utf8.encodedLength(text));
        return text.getBytes(UTF_8);
    }

    private static JsonNode toBase64(Arguments call) {
        byte[] bytes = bytes(call);
        call.budget().allocateText((bytes.length + 2L) / 3 * 4);
        return TextNode.valueOf(Base64.getEncoder().encodeToString(bytes));
    }

    private static JsonNode fromBase64(Arguments call) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(call.text(0)));
        } catch (IllegalArgumentException e) {
            throw call.expected(0, "base64");
        }
        if (!Utf8.isWellFormed(bytes)) {
            throw call.expected(0, "the base64 of UTF-8 text");
        }
        return call.budget().text(new String(bytes, UTF_8));
    }
}
