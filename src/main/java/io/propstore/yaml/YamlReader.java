package io.propstore.yaml;

import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Reads one document. It builds the tree from the parser's events, so that it stops at the first part which is past a
 * limit. An alias counts as all that it stands for.
 */
public final class YamlReader {
    private static final String STANDARD_TAG = "tag:yaml.org,2002:";
    private static final Set<String> TEXT_TAGS = Set.of("!", STANDARD_TAG + "str");
    private static final String MERGE = "<<";
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\x7F-\\x9F\\uFFFE\\uFFFF]");
    private static final Pattern BLANKS = Pattern.compile("[ \t]+");

    /** @param parts how many scalars, lists and maps there may be */
    public record Limits(int nesting, int parts, long characters) {}

    public record Document(Yaml root, int parts, long characters) {}

    private record Anchored(Yaml node, int parts, long characters, int height) {}

    private final String source;
    private final Limits limits;
    private final boolean hasExpressions;
    private final Parser parser;
    private final Map<Anchor, Anchored> anchors = new HashMap<>();
    private final BitSet inScalars = new BitSet();
    private Optional<SyntaxFaults.Quote> lastLongQuote = Optional.empty();
    private int parts;
    private long characters;
    private int deepest;

    private YamlReader(String text, Limits limits, boolean hasExpressions) {
        // With the whole text in its buffer, the scanner does not copy a long scalar over and over.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.source = text;
        this.limits = limits;
        this.hasExpressions = hasExpressions;
        this.parser = new ParserImpl(settings, new StreamReader(settings, text));
    }

    /** Reads a pipeline, in which a comment must not look like an expression. Fails with a {@link Fault}. */
    public static Document read(String written, Limits limits) {
        return read(written, limits, true);
    }

    /** Reads plain data. Fails with a {@link Fault}. */
    public static Document readData(String written, Limits limits) {
        return read(written, limits, false);
    }

    private static Document read(String written, Limits limits, boolean hasExpressions) {
        String text = Json.withoutByteOrderMark(written);
        return new YamlReader(readable(text, limits), limits, hasExpressions).document();
    }

    /** Whether the text keeps to the part of YAML that is JSON. */
    public static boolean isJson(String text) {
        try {
            Json.check(text, Integer.MAX_VALUE);
            return true;
        } catch (Problem e) {
            return false;
        }
    }

    /** JSON may indent with tabs, and have characters in its strings that YAML wants escaped. */
    private static String readable(String text, Limits limits) {
        if ((text.contains("\t") || !StreamReader.isPrintable(text)) && isJson(text)) {
            return UNPRINTABLE
                    .matcher(text.replace('\t', ' '))
                    .replaceAll(
                            found -> "\\\\u%04X".formatted((int) found.group().charAt(0)));
        }
        return text.contains("\t") ? withoutSeparatingTabs(text, limits) : text;
    }

    /**
     * YAML lets a tab stand wherever a space separates, but the scanner does not. A first reading finds the scalars,
     * whose tabs must stay. So must those that indent, to be refused.
     */
    private static String withoutSeparatingTabs(String text, Limits limits) {
        String spaced = BLANKS.matcher(text)
                .replaceAll(blanks -> indents(text, blanks)
                        ? blanks.group()
                        : " ".repeat(blanks.group().length()));
        YamlReader first = new YamlReader(spaced, limits, false);
        first.document();
        int[] original = text.codePoints().toArray();
        int[] merged = spaced.codePoints().toArray();
        first.inScalars.stream().forEach(index -> merged[index] = original[index]);
        return new String(merged, 0, merged.length);
    }

    private static boolean indents(String text, MatchResult blanks) {
        return (blanks.start() == 0 || text.charAt(blanks.start() - 1) == '\n')
                && blanks.end() < text.length()
                && "\r\n#".indexOf(text.charAt(blanks.end())) < 0;
    }

    private Document document() {
        try {
            return new Document(root(), parts, characters);
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw SyntaxFaults.of(e, source, lastLongQuote);
        }
    }

    private Yaml root() {
        parser.next();
        Yaml root = new Yaml.Scalar(1, "", true);
        while (parser.next().getEventId() == Event.ID.DocumentStart) {
            Yaml node = node(0);
            if (!root.isNull() && !node.isNull()) {
                throw node.fault("A second YAML document starts here. Remove the '---' before it.");
            }
            root = node.isNull() ? root : node;
            parser.next();
        }
        return root;
    }

    private Yaml node(int depth) {
        NodeEvent event = (NodeEvent) parser.next();
        int line = event.getStartMark().orElseThrow().getLine() + 1;
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias(), depth, line);
        }
        int partsBefore = parts;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        Yaml node = event instanceof ScalarEvent scalar
                ? scalar(scalar, depth, line)
                : collection((CollectionStartEvent) event, depth + 1, line);
        event.getAnchor()
                .ifPresent(anchor -> anchors.put(
                        anchor,
                        new Anchored(node, parts - partsBefore, characters - charactersBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Yaml aliased(Anchor anchor, int depth, int line) {
        Anchored found = anchors.get(anchor);
        if (found == null) {
            throw fault(
                    "The alias " + Problem.quote("*" + anchor.getValue())
                            + " has no anchor that ends before it. Put text that starts with '*' in quotes.",
                    line);
        }
        count(found.parts(), found.characters(), depth + found.height(), line);
        return found.node();
    }

    private Yaml scalar(ScalarEvent event, int depth, int line) {
        count(1, event.getValue().length(), depth, line);
        noteContent(event);
        int lastLine = event.getEndMark().orElseThrow().getLine();
        if (lastLine >= line && (event.isSQuoted() || event.isDQuoted())) {
            lastLongQuote = Optional.of(new SyntaxFaults.Quote(line - 1, lastLine));
        }
        checkTag(event.getTag(), line);
        if (hasExpressions
                && event.isPlain()
                && precedesExpression(event.getEndMark().orElseThrow())) {
            throw fault("YAML takes ' #{' for the start of a comment. Put the value in quotes, or write ${...}.", line);
        }
        boolean plain = event.getTag().map(tag -> !TEXT_TAGS.contains(tag)).orElse(event.isPlain());
        return new Yaml.Scalar(line, event.getValue(), plain);
    }

    /** The content of a block scalar starts on the line after its header. */
    private void noteContent(ScalarEvent event) {
        Mark start = event.getStartMark().orElseThrow();
        int length = event.getEndMark().orElseThrow().getIndex() - start.getIndex();
        int header = 0;
        while ((event.isLiteral() || event.isFolded())
                && header < length
                && start.getBuffer()[start.getPointer() + header] != '\n') {
            header++;
        }
        inScalars.set(start.getIndex() + header, start.getIndex() + length);
    }

    private Yaml collection(CollectionStartEvent start, int depth, int line) {
        count(1, 0, depth, line);
        checkTag(start.getTag(), line);
        Yaml node = start.getEventId() == Event.ID.SequenceStart ? sequence(depth, line) : mapping(depth, line);
        parser.next();
        return node;
    }

    private Yaml sequence(int depth, int line) {
        List<Yaml> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth));
        }
        return new Yaml.Sequence(line, List.copyOf(items));
    }

    private Yaml mapping(int depth, int line) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        List<Yaml> merged = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Yaml name = node(depth);
            if (!(name instanceof Yaml.Scalar key)) {
                throw name.fault("A key must be text. If this is meant as a value, put it in quotes.");
            }
            Yaml value = node(depth);
            if (key.plain() && key.text().equals(MERGE)) {
                merged.addAll(value instanceof Yaml.Sequence several ? several.items() : List.of(value));
                continue;
            }
            Yaml.Entry earlier = entries.put(key.text(), new Yaml.Entry(key, value));
            if (earlier != null) {
                throw key.fault("The key " + Problem.quote(key.text()) + " is a duplicate of that on line "
                        + earlier.key().line() + ". Remove one.");
            }
        }
        Map<String, Yaml.Entry> all = new LinkedHashMap<>();
        merged.forEach(other -> other.map("What '<<' merges").entries().forEach(all::putIfAbsent));
        all.putAll(entries);
        return new Yaml.Mapping(line, Collections.unmodifiableMap(all));
    }

    private void count(int moreParts, long moreCharacters, int depth, int line) {
        parts += moreParts;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (depth > limits.nesting()) {
            throw new Fault(
                    ErrorCode.INVALID_VALUE, "The YAML is nested deeper than " + limits.nesting() + " levels.", line);
        }
        if (parts > limits.parts() || characters > limits.characters()) {
            throw fault(
                    "With its aliases written out, the YAML has more than " + limits.parts() + " values or "
                            + limits.characters() + " characters. Keep large data in a property.",
                    line);
        }
    }

    private static boolean precedesExpression(Mark end) {
        int[] text = end.getBuffer();
        int index = end.getPointer();
        while (index < text.length && (text[index] == ' ' || text[index] == '\t')) {
            index++;
        }
        return index + 1 < text.length && text[index] == '#' && text[index + 1] == '{';
    }

    private static void checkTag(Optional<String> tag, int line) {
        if (tag.isPresent() && !tag.get().equals("!") && !tag.get().startsWith(STANDARD_TAG)) {
            throw fault(
                    "The tag " + Problem.quote(tag.get()) + " has no meaning. Put text that starts with '!' in quotes.",
                    line);
        }
    }

    private static Fault fault(String detail, int line) {
        return new Fault(ErrorCode.INVALID_PIPELINE, detail, line);
    }
}
