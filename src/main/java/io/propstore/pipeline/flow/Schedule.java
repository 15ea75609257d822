package io.propstore.pipeline.flow;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** When a job fires. */
public final class Schedule {
    private static final int UNIX_FIELDS = 5;
    private static final int MAX_LENGTH = 500;

    /** The library accepts these, and then throws on coming to a month that lacks the day. */
    private static final Pattern WEEKDAY_NEAR_MONTHS_END = Pattern.compile("(29|30|31)W");

    /** The library would ignore the letter. */
    private static final Pattern WEEKDAY_IN_A_LIST = Pattern.compile("[\\dL]W,|,(\\d+|L)W");

    private static final Map<String, String> NAMED = Map.of(
            "EVERY_5_MIN", "*/5 * * * *",
            "HOURLY", "0 * * * *",
            "DAILY", "0 0 * * *",
            "WEEKLY", "0 0 * * MON",
            "MONTHLY", "0 0 1 * *");

    private final ExecutionTime times;
    private final ZoneId zone;

    private Schedule(ExecutionTime times, ZoneId zone) {
        this.times = times;
        this.zone = zone;
    }

    /** Refuses a schedule that never fires. */
    public static Schedule of(String text, @Nullable String zone) {
        String cron = CharMatcher.whitespace().trimAndCollapseFrom(Ascii.toUpperCase(text), ' ');
        if (WEEKDAY_IN_A_LIST.matcher(cron).find()) {
            throw ErrorCode.INVALID_PARAMETER.problem("The schedule " + Problem.quote(text)
                    + " has 'W' in a list of days. Give that day a job of its own.");
        }
        Schedule schedule =
                new Schedule(times(NAMED.getOrDefault(cron, cron)), zone == null ? ZoneOffset.UTC : zone(zone));
        if (WEEKDAY_NEAR_MONTHS_END.matcher(cron).find() && !schedule.passesEveryMonth()) {
            throw ErrorCode.INVALID_PARAMETER.problem("The schedule " + Problem.quote(text)
                    + " has 'W' on a day that one of its months lacks. 'LW' is the last weekday of each month.");
        }
        if (schedule.nextAfter(Instant.EPOCH).isEmpty()) {
            throw ErrorCode.INVALID_PARAMETER.problem("The schedule " + Problem.quote(text) + " never fires.");
        }
        return schedule;
    }

    /** The first time that it fires after an instant. */
    public Optional<Instant> nextAfter(Instant instant) {
        return times.nextExecution(
                        Instant.ofEpochSecond(instant.getEpochSecond()).atZone(zone))
                .map(ZonedDateTime::toInstant);
    }

    /** Tries the days of a year that is no leap year. */
    private boolean passesEveryMonth() {
        try {
            return LocalDate.EPOCH
                    .datesUntil(LocalDate.EPOCH.plusYears(1))
                    .allMatch(
                            day -> nextAfter(day.atStartOfDay(zone).toInstant()).isPresent());
        } catch (DateTimeException e) {
            return false;
        }
    }

    private static ExecutionTime times(String cron) {
        CronType type = CharMatcher.is(' ').countIn(cron) < UNIX_FIELDS ? CronType.UNIX : CronType.SPRING53;
        try {
            CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type));
            return ExecutionTime.forCron(parser.parse(Ascii.truncate(cron, MAX_LENGTH, "...")));
        } catch (RuntimeException e) {
            // The parser has no exception of its own, and fails in several ways.
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "The schedule " + Problem.quote(cron) + " is neither cron, as in '30 6 * * MON-FRI', nor one of "
                            + String.join(", ", new TreeSet<>(NAMED.keySet())) + "."
                            + Spelling.suggestion(cron, NAMED.keySet()));
        }
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw ErrorCode.INVALID_PARAMETER.problem("There is no time zone " + Problem.quote(name) + "."
                    + Spelling.suggestion(name, ZoneId.getAvailableZoneIds())
                    + " A zone is written as Europe/Oslo, UTC or +01:00.");
        }
    }
}
