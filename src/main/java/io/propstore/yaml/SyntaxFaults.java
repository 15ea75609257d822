package io.propstore.yaml;

import com.google.common.base.Ascii;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;

/** Words the parser's complaints for users, with the likely cure. */
final class SyntaxFaults {
    static final String NO_BREAK_SPACE = "\u00A0";
    static final String PLAIN_SPACES = "Write plain spaces instead of no-break spaces.";

    private SyntaxFaults() {}

    static Fault of(RuntimeException failure, String text) {
        if (failure instanceof ReaderException unreadable) {
            int line = (int) text.substring(0, text.indexOf(unreadable.getCodePoint()) + 1)
                    .lines()
                    .count();
            return fault(
                    "it has the character U+%04X. Remove it, or save the file as UTF-8."
                            .formatted(unreadable.getCodePoint()),
                    line);
        }
        if (!(failure instanceof MarkedYamlEngineException marked)) {
            return fault(Problem.quote(String.valueOf(failure.getMessage())) + ".", 1);
        }
        int line = marked.getProblemMark().map(Mark::getLine).orElse(0) + 1;
        String context = marked.getContextMark()
                .filter(mark -> mark.getLine() + 1 != line)
                .map(mark -> " (" + marked.getContext() + " from line " + (mark.getLine() + 1) + ")")
                .orElse("");
        String source = text.lines().skip(line - 1L).findFirst().orElse("");
        return fault(Ascii.truncate(marked.getProblem(), 200, "...") + context + ". " + cure(source, text), line);
    }

    private static String cure(String source, String text) {
        if (source.contains("\t")) {
            return "Write spaces instead of tabs.";
        }
        // After a colon it makes the key a value, which the parser notices only on a later line.
        if (source.contains(NO_BREAK_SPACE) || text.contains(":" + NO_BREAK_SPACE)) {
            return PLAIN_SPACES;
        }
        if (source.startsWith("```")) {
            return "Remove the Markdown fence.";
        }
        if (source.contains("${") || source.contains("#{")) {
            return "Put a value in quotes if its expression has ': ' or stands inside {...} or [...].";
        }
        return "Check the indentation, and put text with special characters in quotes.";
    }

    private static Fault fault(String cause, int line) {
        return new Fault(ErrorCode.INVALID_PIPELINE, "The YAML is not well-formed: " + cause, Math.max(1, line));
    }
}
