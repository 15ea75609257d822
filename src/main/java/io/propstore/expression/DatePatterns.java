package io.propstore.expression;

import com.google.common.base.CharMatcher;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the patterns that dates are formatted with. */
final class DatePatterns {
    /** English names with the weeks of ISO 8601. Java takes the rules for weeks from a region, and Britain has these. */
    private static final Locale ISO_WEEKS = Locale.forLanguageTag("en-u-rg-gbzzzz");

    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Pattern QUOTED_OR_YEAR = Pattern.compile("'[^']*'|(?<year>[yuY])");

    private DatePatterns() {}

    /**
     * Around New Year the year of a week differs from that of the month. So {@code y} and {@code Y} both give the year
     * that belongs to the week or the month beside them, and keep their own meanings beside both or neither.
     */
    static DateTimeFormatter formatter(String pattern) {
        String letters = QUOTED.matcher(pattern).replaceAll("");
        boolean week = letters.contains("w");
        boolean month = CharMatcher.anyOf("ML").matchesAnyOf(letters);
        if (month && letters.contains("D") && !letters.contains("d")) {
            throw Values.failure("In a date's pattern 'D' is the day of the year. Write 'd' for the day of the month.");
        }
        boolean calendar = month || CharMatcher.anyOf("dD").matchesAnyOf(letters);
        String meant = QUOTED_OR_YEAR
                .matcher(pattern)
                .replaceAll(found -> found.group("year") == null || week == calendar
                        ? Matcher.quoteReplacement(found.group())
                        : week ? "Y" : found.group().replace('Y', 'y'));
        return DateTimeFormatter.ofPattern(meant, ISO_WEEKS);
    }
}
