package io.propstore.pipeline.flow;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When a job fires. A local time that the clocks skip fires at the first moment after the gap. A time of day that occurs
 * twice fires the first time only, whereas an interval, such as every hour, goes on through the repeated hour.
 */
public final class Schedule {
    private static final int MAX_LENGTH = 500;

    /** The library accepts these, and then throws on coming to a month that lacks the day. */
    private static final Pattern WEEKDAY_NEAR_MONTHS_END = Pattern.compile("(29|30|31)W");

    private static final String W_ON_MISSING_DAY =
            "has 'W' on a day that one of its months lacks. 'LW' is the last weekday of each month.";

    private static final Map<String, String> NAMED = Map.of(
            "EVERY_5_MIN", "*/5 * * * *",
            "HOURLY", "0 * * * *",
            "DAILY", "0 0 * * *",
            "WEEKLY", "0 0 * * MON",
            "MONTHLY", "0 0 1 * *");

    private final Cron cron;
    private final ZoneRules rules;

    private Schedule(Cron cron, ZoneRules rules) {
        this.cron = cron;
        this.rules = rules;
    }

    /** Refuses a schedule that never fires. */
    public static Schedule of(String text, @Nullable String zone) {
        return new Schedule(cron(text), (zone == null ? ZoneOffset.UTC : zone(zone)).getRules());
    }

    /** Whether it has six fields and names both a day of the month and one of the week, which readers take in two ways. */
    public boolean isAmbiguous() {
        return cron.needsBothDays();
    }

    /** Returns the first time that it fires after an instant. It searches from one change of the clocks to the next. */
    public Optional<Instant> nextAfter(Instant instant) {
        Instant from = instant.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        ZoneOffset offset = rules.getOffset(instant);
        ZoneOffsetTransition change = rules.nextTransition(instant);
        while (true) {
            LocalDateTime local = firstFrom(from, offset).orElse(null);
            if (local == null) {
                return Optional.empty();
            }
            if (change == null || local.isBefore(change.getDateTimeBefore())) {
                return Optional.of(local.toInstant(offset));
            }
            if (change.isGap() && local.isBefore(change.getDateTimeAfter())) {
                return Optional.of(change.getInstant());
            }
            from = change.getInstant();
            offset = change.getOffsetAfter();
            change = rules.nextTransition(from);
        }
    }

    /** Passes over the times of day that the clocks show for the second time. */
    private Optional<LocalDateTime> firstFrom(Instant from, ZoneOffset offset) {
        LocalDateTime start = LocalDateTime.ofInstant(from, offset);
        ZoneOffsetTransition change = rules.getTransition(start);
        boolean repeated =
                change != null && change.isOverlap() && change.getOffsetAfter().equals(offset);
        return cron.firstFrom(repeated && !cron.isInterval() ? change.getDateTimeBefore() : start);
    }

    private static Cron cron(String text) {
        String upper = CharMatcher.whitespace().trimAndCollapseFrom(Ascii.toUpperCase(text), ' ');
        List<String> fields = Splitter.on(' ').splitToList(NAMED.getOrDefault(upper, upper));
        if (upper.length() > MAX_LENGTH || fields.size() < Cron.FIELDS || fields.size() > Cron.FIELDS_WITH_SECONDS) {
            throw noSchedule(text);
        }
        Cron cron;
        boolean fires;
        try {
            cron = new Cron(fields);
            fires = cron.firstFrom(LocalDate.EPOCH.atStartOfDay()).isPresent();
        } catch (DateTimeException _) {
            throw refusal(text, W_ON_MISSING_DAY);
        } catch (RuntimeException _) {
            throw noSchedule(text);
        }
        if (!fires) {
            throw refusal(text, "never fires.");
        }
        if (WEEKDAY_NEAR_MONTHS_END.matcher(upper).find() && !passesEveryMonth(cron)) {
            throw refusal(text, W_ON_MISSING_DAY);
        }
        return cron;
    }

    /** Tries the days of a year that is no leap year. */
    private static boolean passesEveryMonth(Cron cron) {
        try {
            return LocalDate.EPOCH
                    .datesUntil(LocalDate.EPOCH.plusYears(1))
                    .allMatch(day -> cron.firstFrom(day.atStartOfDay()).isPresent());
        } catch (DateTimeException _) {
            return false;
        }
    }

    private static Problem noSchedule(String text) {
        return refusal(
                text,
                "is neither cron, as in '30 6 * * MON-FRI', nor one of "
                        + String.join(", ", new TreeSet<>(NAMED.keySet())) + "."
                        + Spelling.suggestion(text.strip(), NAMED.keySet()));
    }

    private static Problem refusal(String text, String fault) {
        return ErrorCode.INVALID_PARAMETER.problem("The schedule " + Problem.quote(text) + " " + fault);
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
