package io.propstore.expression;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.re2j.Matcher;
import io.propstore.regex.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The methods of text. They mean what those of Java's {@code String} mean. */
final class TextMethods {
    /** The search for a longer part can take the product of the lengths, so it keeps an eye on the time. */
    private static final int QUICK_PART = 32;

    static final List<Builtin> ALL = List.of(
            number("length()", (text, call) -> text.length()),
            number("size()", (text, call) -> text.length()),
            test("isEmpty()", (text, call) -> text.isEmpty()),
            test("isBlank()", (text, call) -> text.isBlank()),
            test("contains(part)", (text, call) -> find(text, call.text(0), 0, 1, call.budget()) >= 0),
            test("startsWith(part)", (text, call) -> text.startsWith(call.text(0))),
            test("endsWith(part)", (text, call) -> text.endsWith(call.text(0))),
            test(
                    "equalsIgnoreCase(other)",
                    (text, call) -> text.equalsIgnoreCase(call.get(0).textValue())),
            test("matches(regex)", (text, call) -> matches(text, call.text(0), call.budget())),
            number("compareTo(other)", (text, call) -> text.compareTo(call.text(0))),
            number(
                    "indexOf(part, from?)",
                    (text, call) ->
                            find(text, call.text(0), call.has(1) ? Math.max(0, call.integer(1)) : 0, 1, call.budget())),
            number(
                    "lastIndexOf(part)",
                    (text, call) -> find(
                            text, call.text(0), text.length() - call.text(0).length(), -1, call.budget())),
            text("charAt(index)", (text, call) -> character(text, call.integer(0))),
            text("substring(from, to?)", TextMethods::substring),
            text(
                    "toUpperCase()",
                    (text, call) -> changeCase(text, part -> part.toUpperCase(Locale.ROOT), call.budget())),
            text(
                    "toLowerCase()",
                    (text, call) -> changeCase(text, part -> part.toLowerCase(Locale.ROOT), call.budget())),
            text("trim()", (text, call) -> text.trim()),
            text("strip()", (text, call) -> text.strip()),
            Builtin.method(
                    "concat(other)",
                    (text, call) -> new TextBuilder(call.budget())
                            .add(text)
                            .add(call.text(0))
                            .build()),
            Builtin.method("repeat(count)", (text, call) -> repeat(text.textValue(), call.integer(0), call.budget())),
            Builtin.method("replace(part, replacement)", (text, call) -> replace(text.textValue(), call)),
            Builtin.method(
                    "replaceAll(regex, replacement)", (text, call) -> replaceMatches(text.textValue(), true, call)),
            Builtin.method(
                    "replaceFirst(regex, replacement)", (text, call) -> replaceMatches(text.textValue(), false, call)),
            Builtin.method("split(regex, limit?)", (text, call) -> split(text, call)));

    private TextMethods() {}

    static boolean matches(String text, String regex, Budget budget) {
        return Regex.of(regex).matcher(text, budget::checkTime).matches();
    }

    static JsonNode repeat(String text, int count, Budget budget) {
        if (count < 0) {
            throw Values.failure("Text cannot be repeated " + count + " times.");
        }
        budget.allocateText((long) text.length() * count);
        return TextNode.valueOf(text.repeat(count));
    }

    static String character(String text, int index) {
        Navigation.checkIndex(index, text.length());
        return text.substring(index, index + 1);
    }

    private static Builtin test(String signature, BiFunction<String, Arguments, Boolean> body) {
        return Builtin.method(signature, (text, call) -> BooleanNode.valueOf(body.apply(text.textValue(), call)));
    }

    private static Builtin number(String signature, BiFunction<String, Arguments, Integer> body) {
        return Builtin.method(signature, (text, call) -> IntNode.valueOf(body.apply(text.textValue(), call)));
    }

    /** For a result that is not much longer than the text. */
    private static Builtin text(String signature, BiFunction<String, Arguments, String> body) {
        return Builtin.method(signature, (text, call) -> call.budget().text(body.apply(text.textValue(), call)));
    }

    /** The first place of the part from a start, going forwards (1) or backwards (-1); -1 if there is none. */
    private static int find(String text, String part, int start, int step, Budget budget) {
        if (part.length() <= QUICK_PART) {
            return step > 0 ? text.indexOf(part, start) : text.lastIndexOf(part, start);
        }
        for (int index = start; index >= 0 && index <= text.length() - part.length(); index += step) {
            if (text.charAt(index) == part.charAt(0)) {
                budget.checkTime();
                if (text.startsWith(part, index)) {
                    return index;
                }
            }
        }
        return -1;
    }

    /** In slices, since Java copies the whole result again for each letter that becomes two, as ß does. */
    private static String changeCase(String text, UnaryOperator<String> change, Budget budget) {
        int slice = 1024;
        if (text.length() <= slice) {
            return change.apply(text);
        }
        TextBuilder changed = new TextBuilder(budget);
        for (int start = 0, end; start < text.length(); start = end) {
            // A slice ends between words where it can: a sigma's lower case depends on whether it ends one.
            String ahead = text.substring(start, Math.min(text.length(), start + slice));
            int space = start + ahead.length() == text.length()
                    ? -1
                    : CharMatcher.whitespace().lastIndexIn(ahead);
            end = space >= 0 ? start + space + 1 : text.offsetByCodePoints(start + ahead.length() - 1, 1);
            changed.add(change.apply(text.substring(start, end)));
        }
        return changed.toString();
    }

    private static String substring(String text, Arguments call) {
        int from = call.integer(0);
        int to = call.has(1) ? call.integer(1) : text.length();
        Navigation.checkRange(from, to, text.length());
        return text.substring(from, to);
    }

    private static JsonNode replace(String text, Arguments call) {
        String part = call.text(0);
        String replacement = call.text(1);
        if (part.isEmpty()) {
            throw call.expected(0, "at least one character");
        }
        TextBuilder result = new TextBuilder(call.budget());
        int done = 0;
        for (int at; (at = find(text, part, done, 1, call.budget())) >= 0; done = at + part.length()) {
            result.add(text.substring(done, at)).add(replacement);
        }
        return result.add(text.substring(done)).build();
    }

    private static JsonNode replaceMatches(String text, boolean all, Arguments call) {
        Matcher match = Regex.of(call.text(0)).matcher(text, call.budget()::checkTime);
        String replacement = call.text(1);
        TextBuilder result = new TextBuilder(call.budget());
        int done = 0;
        for (boolean again = true; again && match.find(); again = all) {
            result.add(text.substring(done, match.start()));
            expand(replacement, match, result);
            done = match.end();
        }
        return result.add(text.substring(done)).build();
    }

    /** {@code $1} stands for a group, and a backslash keeps the next character as it is. */
    private static void expand(String replacement, Matcher match, TextBuilder result) {
        int done = 0;
        for (int index = 0; index < replacement.length() - 1; index++) {
            char next = replacement.charAt(index + 1);
            if (replacement.charAt(index) == '\\') {
                result.add(replacement.substring(done, index));
                done = ++index;
            } else if (replacement.charAt(index) == '$' && next >= '0' && next <= '9') {
                if (next - '0' > match.groupCount()) {
                    throw Values.failure(
                            "The regular expression has no group " + next + ". Write \\$ for a dollar sign.");
                }
                result.add(replacement.substring(done, index)).add(requireNonNullElse(match.group(next - '0'), ""));
                done = ++index + 1;
            }
        }
        result.add(replacement.substring(done));
    }

    private static JsonNode split(JsonNode whole, Arguments call) {
        String text = whole.textValue();
        Budget budget = call.budget();
        int limit = call.has(1) ? call.integer(1) : 0;
        Matcher match = Regex.of(call.text(0)).matcher(text, budget::checkTime);
        List<JsonNode> parts = new ArrayList<>();
        int done = 0;
        while ((limit <= 0 || parts.size() < limit - 1) && match.find()) {
            if (match.end() > 0) {
                parts.add(budget.text(text.substring(done, match.start())));
                done = match.end();
            }
        }
        parts.add(budget.text(text.substring(done)));
        while (limit == 0
                && done > 0
                && !parts.isEmpty()
                && parts.get(parts.size() - 1).textValue().isEmpty()) {
            parts.remove(parts.size() - 1);
        }
        return ListBuilder.of(budget, Lists.transform(parts, part -> Values.derived(whole, part)));
    }
}
