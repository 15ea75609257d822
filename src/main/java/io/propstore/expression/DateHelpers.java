package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The helpers for time. A date is ISO 8601 text or epoch milliseconds, and without a zone it is in UTC. */
final class DateHelpers {
    private static final int MAX_PATTERN = 200;

    /** Always with milliseconds, so that dates in one zone sort as text. */
    private static final DateTimeFormatter WRITTEN =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);

    static final List<Builtin> ALL = List.of(
            Builtin.helper(
                    "@date.now()", call -> call.budget().text(WRITTEN.format(ZonedDateTime.now(ZoneOffset.UTC)))),
            Builtin.helper("@date.timestamp(date?)", DateHelpers::timestamp),
            Builtin.helper("@date.format(date?, pattern, zone?)", DateHelpers::format),
            Builtin.helper("@date.beginOfDay(offset?, zone?)", DateHelpers::beginOfDay));

    private DateHelpers() {}

    private static JsonNode timestamp(Arguments call) {
        Instant instant = call.has(0) ? instant(call, ZoneOffset.UTC) : Instant.now();
        return Numbers.node(BigDecimal.valueOf(instant.toEpochMilli()), true);
    }

    private static JsonNode format(Arguments call) {
        ZoneId zone = zone(call, 2);
        Instant instant = call.has(1) ? instant(call, zone) : Instant.now();
        return call.budget().text(formatter(call, call.has(1) ? 1 : 0).format(instant.atZone(zone)));
    }

    private static JsonNode beginOfDay(Arguments call) {
        ZoneId zone = zone(call, 1);
        LocalDate day = LocalDate.now(zone).plusDays(call.has(0) ? call.integer(0) : 0);
        return call.budget().text(WRITTEN.format(day.atStartOfDay(zone)));
    }

    private static Instant instant(Arguments call, ZoneId zone) {
        try {
            return Dates.parse(call.get(0), zone);
        } catch (DateTimeException e) {
            throw call.expected(0, Dates.EXPECTED);
        }
    }

    private static DateTimeFormatter formatter(Arguments call, int index) {
        String kind = "a pattern such as yyyy-MM-dd";
        if (call.text(index).length() > MAX_PATTERN) {
            throw call.expected(index, kind);
        }
        try {
            return DatePatterns.formatter(call.text(index));
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw call.expected(index, kind);
        }
    }

    private static ZoneId zone(Arguments call, int index) {
        try {
            return call.has(index) ? ZoneId.of(call.text(index)) : ZoneOffset.UTC;
        } catch (DateTimeException e) {
            throw call.expected(index, "a time zone such as Europe/Oslo");
        }
    }
}
