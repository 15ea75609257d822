package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Pattern;

/** The one way in which a pipeline reads a date. */
public final class Dates {
    /** What a date may be, for messages. */
    public static final String EXPECTED = "a date such as 2030-01-31T12:00:00Z, or a number of epoch milliseconds";

    private static final DateTimeFormatter EXTENDED =
            iso(DateTimeFormatter.ISO_LOCAL_DATE, DateTimeFormatter.ISO_LOCAL_TIME);

    private static final DateTimeFormatter BASIC = iso(
            DateTimeFormatter.ofPattern("uuuuMMdd", Locale.ROOT),
            new DateTimeFormatterBuilder()
                    .appendPattern("HHmm[ss")
                    .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                    .toFormatter(Locale.ROOT));

    private static final Pattern STARTS_BASIC = Pattern.compile("\\d{8}");

    /** Digits that cannot be a year, a date with its time, or epoch seconds. */
    private static final Pattern MILLISECONDS = Pattern.compile("0|-\\d{1,17}|(?!(19|20)\\d{10}$)\\d{11,13}");

    private Dates() {}

    /**
     * Reads ISO 8601, also with a space before the time or the offset, or epoch milliseconds. It fails with a
     * {@link DateTimeException}.
     *
     * @param zone where the date is if it has no offset
     */
    public static Instant parse(JsonNode date, ZoneId zone) {
        if (date.canConvertToLong() && date.canConvertToExactIntegral()) {
            return Instant.ofEpochMilli(date.longValue());
        }
        String text = date.asText().strip();
        if (MILLISECONDS.matcher(text).matches()) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        }
        TemporalAccessor read = (STARTS_BASIC.matcher(text).lookingAt() ? BASIC : EXTENDED)
                .parseBest(text, OffsetDateTime::from, LocalDateTime::from);
        return Instant.from(read instanceof LocalDateTime local ? local.atZone(zone) : read);
    }

    /** Parsed leniently, an offset may be {@code +01}, {@code +0100} or {@code +01:00}. */
    private static DateTimeFormatter iso(DateTimeFormatter date, DateTimeFormatter time) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .append(date)
                .optionalStart()
                .appendPattern("['T'][ ]")
                .append(time)
                .optionalStart()
                .appendPattern("[ ]")
                .parseLenient()
                .appendOffset("+HH", "Z")
                .parseStrict()
                .optionalEnd()
                .optionalEnd()
                .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
                .toFormatter(Locale.ROOT)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
