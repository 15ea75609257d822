package io.propstore.yaml;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/**
 * Words the parser's complaints for users, with the likely cure. The parser often notices a mistake some lines after
 * it was made, so this also finds the line to mend. Lines count from 0 here, as in the parser's marks.
 */
final class SyntaxFaults {
    static final String NO_BREAK_SPACE = "\u00A0";
    static final String PLAIN_SPACES = "Write plain spaces instead of no-break spaces.";

    private static final String CLOSE_QUOTE = "The quote that opens on this line is not closed.";
    private static final String ALIGN = "Indent this line like the keys or items that it belongs with.";
    private static final CharMatcher NOT_SPACE = CharMatcher.isNot(' ');

    /** The scanner says this of any character that it cannot read, wherever that stands. */
    private static final Pattern WRONG_HINT = Pattern.compile("\\. \\(Do not use .* for indentation\\)");

    /** The first and last line of a quoted text. */
    record Quote(int first, int last) {}

    private final String text;
    private final List<String> lines;
    private final String problem;
    private final String context;
    private final int line;
    private final int contextLine;

    /** What stands on the problem's line before the problem. */
    private final String before;

    private SyntaxFaults(MarkedYamlEngineException failure, String text) {
        this.text = text;
        this.lines = text.lines().toList();
        this.problem = Ascii.truncate(WRONG_HINT.matcher(failure.getProblem()).replaceFirst(""), 200, "...");
        this.context = String.valueOf(failure.getContext());
        this.line = failure.getProblemMark().map(Mark::getLine).orElse(0);
        this.contextLine = failure.getContextMark().map(Mark::getLine).orElse(line);
        int[] start = source(line)
                .codePoints()
                .limit(failure.getProblemMark().map(Mark::getColumn).orElse(0))
                .toArray();
        this.before = new String(start, 0, start.length);
    }

    /** @param quote the last quoted text of several lines that was read before the failure */
    static Fault of(RuntimeException failure, String text, Optional<Quote> quote) {
        return switch (failure) {
            case MarkedYamlEngineException marked -> new SyntaxFaults(marked, text).explain(quote);
            case ReaderException unreadable ->
                fault(
                        "it has the character U+%04X. Remove it, or save the file as UTF-8."
                                .formatted(unreadable.getCodePoint()),
                        (int) text.substring(0, text.indexOf(unreadable.getCodePoint()) + 1)
                                .lines()
                                .count());
            default -> fault(Problem.quote(String.valueOf(failure.getMessage())) + ".", 1);
        };
    }

    private Fault explain(Optional<Quote> quote) {
        boolean endless = context.contains("quoted scalar") && problem.startsWith("found unexpected");
        // A quote that is not closed runs on to the next one in the text, and the parser fails at what follows that.
        Optional<Integer> overrun = quote.filter(any -> any.last() == line || any.last() == contextLine)
                .map(Quote::first);
        if (overrun.isPresent() || endless) {
            return at(overrun.orElse(contextLine), CLOSE_QUOTE);
        }
        if (context.contains("simple key")) {
            return at(contextLine, "Put ': ' after a key, and indent the lines of a text deeper than its key.");
        }
        if (context.contains("flow") && line > contextLine && indentation(line) <= indentation(contextLine)) {
            return at(contextLine, "The bracket that opens on this line is not closed.");
        }
        if (problem.startsWith("mapping values are not allowed") && !before.contains(": ")) {
            return misaligned();
        }
        return at(line, cure());
    }

    private String cure() {
        if (problem.contains("escape")) {
            return "Write \\\\ for a backslash in double quotes, or use single quotes.";
        }
        if (before.isBlank() && problem.startsWith("expected <")) {
            return ALIGN;
        }
        if (before.contains("$") || before.contains("#{")) {
            return "Put a value in quotes if its expression has ': ' or stands inside {...} or [...]."
                    + " If it has quotes of its own, write it on the line below '|-'.";
        }
        return context.contains("flow")
                ? "Separate items with commas, close each bracket, and put text with special characters in quotes."
                : "Put the whole value in quotes if it has special characters, such as ': ' or a quote at its start.";
    }

    /** A key was read as more text of the value above it. Of the two lines, that with the rarer indentation is wrong. */
    private Fault misaligned() {
        int above = line - 1;
        while (above > 0 && (source(above).isBlank() || source(above).strip().startsWith("#"))) {
            above--;
        }
        if (above < 0 || source(above).contains(": ")) {
            boolean aboveIsRarer = above >= 0 && linesIndentedLike(above) < linesIndentedLike(line);
            return at(
                    aboveIsRarer ? above : line,
                    "Line " + (line + 1) + " is indented deeper than the one before, which already has a value. "
                            + ALIGN);
        }
        return at(above, "Put ': ' after the key on this line. If it is part of a longer text, put that in quotes.");
    }

    /** What editors and chat programs put into a text explains a fault better than the structure does. */
    private Fault at(int suspect, String structuralCure) {
        int faulty = suspect > 0 && source(suspect - 1).stripLeading().startsWith("//") ? suspect - 1 : suspect;
        String source = source(faulty);
        String cure = structuralCure;
        if (source.substring(0, source.length() - source.stripLeading().length())
                .contains("\t")) {
            cure = "Write spaces instead of tabs.";
        } else if (source.contains(NO_BREAK_SPACE) || text.contains(":" + NO_BREAK_SPACE)) {
            cure = PLAIN_SPACES;
        } else if (source.startsWith("```")) {
            cure = "Remove the Markdown fence.";
        } else if (source.stripLeading().startsWith("//")) {
            cure = "Start a comment with '#', not '//'.";
        }
        String noticed = faulty == line || line >= lines.size() ? "" : " on line " + (line + 1);
        return fault(problem + noticed + ". " + cure, Math.min(faulty + 1, lines.size()));
    }

    private long linesIndentedLike(int index) {
        int indentation = indentation(index);
        return lines.stream()
                .filter(other -> NOT_SPACE.indexIn(other) == indentation)
                .count();
    }

    private int indentation(int index) {
        return NOT_SPACE.indexIn(source(index));
    }

    private String source(int index) {
        return index < lines.size() ? lines.get(index) : "";
    }

    private static Fault fault(String cause, int line) {
        return new Fault(ErrorCode.INVALID_PIPELINE, "The YAML is not well-formed: " + cause, Math.max(1, line));
    }
}
