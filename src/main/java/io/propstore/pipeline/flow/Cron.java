package io.propstore.pipeline.flow;

import static com.google.common.base.Preconditions.checkArgument;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The local times that a cron expression names. The library sees no time zone and only one dialect, that with six
 * fields. Where days are alternatives, each is an expression of its own.
 */
final class Cron {
    static final int FIELDS = 5;
    static final int FIELDS_WITH_SECONDS = 6;

    private static final int MINUTE = 1;
    private static final int HOUR = 2;
    private static final int DAY = 3;
    private static final int MONTH = 4;
    private static final int WEEKDAY = 5;
    private static final Set<String> EVERY = Set.of("*", "?", "*/1");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})-(\\d{1,9})(/?)");
    private static final int LAST_DAY = 31;

    /** The library numbers Sunday 7, and cannot step through a range from there. */
    private static final Pattern FROM_SUNDAY = Pattern.compile("SUN-(?!SUN|7)");

    private final List<String> fields;
    private final boolean needsBothDays;
    private final List<ExecutionTime> alternatives;

    /** Takes five or six fields in upper case. The library has no exception of its own, and refuses in several ways. */
    Cron(List<String> given) {
        boolean withSeconds = given.size() == FIELDS_WITH_SECONDS;
        fields = new ArrayList<>(given);
        if (!withSeconds) {
            fields.addFirst("0");
        }
        fields.set(DAY, ascending(fields.get(DAY), LAST_DAY));
        fields.set(MONTH, ascending(numbered(fields.get(MONTH)), Month.DECEMBER.getValue()));
        String weekdays = FROM_SUNDAY.matcher(fields.get(WEEKDAY)).replaceAll("0-");
        boolean namesBoth = !EVERY.contains(fields.get(DAY)) && !EVERY.contains(weekdays);
        needsBothDays = namesBoth && withSeconds;
        alternatives = namesBoth && !withSeconds
                ? Stream.concat(days().map(day -> times(day, "*")), Stream.of(times("*", weekdays)))
                        .toList()
                : days().map(day -> times(day, weekdays)).toList();
    }

    /** Whether it fires every hour or every few minutes, and not at a time of day. */
    boolean isInterval() {
        return fields.get(MINUTE).startsWith("*") || EVERY.contains(fields.get(HOUR));
    }

    /** Whether a day must match both the day of the month and the day of the week, where classic cron takes either. */
    boolean needsBothDays() {
        return needsBothDays;
    }

    /** Returns the first time that it names at or after a whole second. */
    Optional<LocalDateTime> firstFrom(LocalDateTime start) {
        ZonedDateTime before = start.minusSeconds(1).atZone(ZoneOffset.UTC);
        return alternatives.stream()
                .flatMap(times -> times.nextExecution(before).stream())
                .map(ZonedDateTime::toLocalDateTime)
                .min(Comparator.naturalOrder());
    }

    /** Writes a range such as 28-3 as two, since the library would drop its second part. */
    private static String ascending(String field, int last) {
        return RANGE.matcher(field).replaceAll(range -> {
            if (Integer.parseInt(range.group(1)) <= Integer.parseInt(range.group(2))) {
                return "$0";
            }
            checkArgument("".equals(range.group(3)), "A range that wraps around takes no step");
            return "$1-" + last + ",1-$2";
        });
    }

    private static String numbered(String months) {
        String numbers = months;
        for (Month month : Month.values()) {
            numbers = numbers.replace(month.name().substring(0, 3), Integer.toString(month.getValue()));
        }
        return numbers;
    }

    /** In a list of days the library would ignore {@code L} and {@code W}. */
    private Stream<String> days() {
        String days = fields.get(DAY);
        return CharMatcher.anyOf("LW").matchesAnyOf(days) ? Splitter.on(',').splitToStream(days) : Stream.of(days);
    }

    private ExecutionTime times(String day, String weekday) {
        List<String> cron = new ArrayList<>(fields);
        cron.set(DAY, day);
        cron.set(WEEKDAY, weekday);
        CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.SPRING53));
        return ExecutionTime.forCron(parser.parse(String.join(" ", cron)));
    }
}
