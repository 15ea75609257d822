package io.propstore.pipeline.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.problem.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EVERY_5_MIN      |               | 2030-01-01T10:05:00Z     | 2030-01-01T10:10:00Z
            hourly           |               | 2030-01-01T10:59:59.999Z | 2030-01-01T11:00:00Z
            DAILY            | Asia/Tokyo    | 2030-01-01T10:00:00Z     | 2030-01-01T15:00:00Z
            0 0 28-3 * *     |               | 2030-01-31T10:00:00Z     | 2030-02-01T00:00:00Z
            0 0 0 28-3 * ?   |               | 2030-02-03T10:00:00Z     | 2030-02-28T00:00:00Z
            0 6 * NOV-FEB *  |               | 2030-11-30T12:00:00Z     | 2030-12-01T06:00:00Z
            0 6 * 11-2 *     |               | 2030-12-31T12:00:00Z     | 2031-01-01T06:00:00Z
            WEEKLY           |               | 2030-01-01T10:00:00Z     | 2030-01-07T00:00:00Z
            MONTHLY          |               | 2030-01-01T00:00:00Z     | 2030-02-01T00:00:00Z
            30  6 * * mon-fri | Europe/Berlin | 2030-03-29T06:00:00Z     | 2030-04-01T04:30:00Z
            0 0 * * 0        |               | 2030-01-01T10:00:00Z     | 2030-01-06T00:00:00Z
            0 0 0 * * 0      |               | 2030-01-01T10:00:00Z     | 2030-01-06T00:00:00Z
            * * * * * *      |               | 2030-01-01T10:00:00.500Z | 2030-01-01T10:00:01Z
            */10 * * * * ?   |               | 2030-01-01T10:00:00Z     | 2030-01-01T10:00:10Z
            0 0 0 28W * ?    |               | 2030-02-01T10:00:00Z     | 2030-02-28T00:00:00Z
            0 0 0 LW * ?     |               | 2030-03-01T10:00:00Z     | 2030-03-29T00:00:00Z
            0 0 0 31W 1,7 ?  |               | 2030-02-01T10:00:00Z     | 2030-07-31T00:00:00Z
            0 0 29 2 *       |               | 2030-01-01T10:00:00Z     | 2032-02-29T00:00:00Z
            30 2 * * *       | Europe/Berlin | 2030-10-27T00:30:00Z     | 2030-10-28T01:30:00Z
            30 2 * * *       | Europe/Berlin | 2030-03-30T12:00:00Z     | 2030-03-31T01:00:00Z
            30 2 * * *       | Europe/Berlin | 2030-03-31T00:59:59Z     | 2030-03-31T01:00:00Z
            30 2 * * *       | Europe/Berlin | 2030-03-31T01:00:00Z     | 2030-04-01T00:30:00Z
            30 2 * * *       | Europe/Berlin | 2030-10-27T01:10:00Z     | 2030-10-28T01:30:00Z
            HOURLY           | Europe/Berlin | 2030-10-27T00:00:00Z     | 2030-10-27T01:00:00Z
            */20 2 * * *     | Europe/Berlin | 2030-10-27T00:40:00Z     | 2030-10-27T01:00:00Z
            DAILY            | Africa/Cairo  | 2026-04-23T12:00:00Z     | 2026-04-23T22:00:00Z
            DAILY            | America/Santiago | 2026-09-05T12:00:00Z  | 2026-09-06T04:00:00Z
            0 9 * * SUN-THU  |               | 2030-01-03T10:00:00Z     | 2030-01-06T09:00:00Z
            0 9 * * SUN-THU/2 |              | 2030-01-06T10:00:00Z     | 2030-01-08T09:00:00Z
            0 9 * * SAT-MON  |               | 2030-01-06T10:00:00Z     | 2030-01-07T09:00:00Z
            0 0 13 * FRI     |               | 2030-01-01T10:00:00Z     | 2030-01-04T00:00:00Z
            0 0 13 * FRI     |               | 2030-01-11T10:00:00Z     | 2030-01-13T00:00:00Z
            0 0 0 1,L * *    |               | 2030-02-01T10:00:00Z     | 2030-02-28T00:00:00Z
            0 0 0 1,L * *    |               | 2030-02-28T10:00:00Z     | 2030-03-01T00:00:00Z
            0 0 1,15W * *    |               | 2030-06-01T10:00:00Z     | 2030-06-14T00:00:00Z
            0 0 * * FRI#2    |               | 2030-01-01T10:00:00Z     | 2030-01-11T00:00:00Z
            """)
    void aScheduleFiresNextAt(String schedule, String zone, Instant after, Instant next) {
        assertThat(Schedule.of(schedule, zone).nextAfter(after)).contains(next);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "* * * *", "61 * * * *", "*/0 * * * *", "* * * * * * *", "a b c d e", "1- * * * *"})
    void whatIsNoScheduleIsRefused(String schedule) {
        assertThatThrownBy(() -> Schedule.of(schedule, null)).isInstanceOf(Problem.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 0 29W * ?", "0 0 0 30w * ?", "0 0 0 31W 1,2 ?", "0 0 0 31W 4 ?", "0 0 0 0W * ?"})
    void theWeekdayNearADayThatAMonthMayLackIsRefused(String schedule) {
        assertThatThrownBy(() -> Schedule.of(schedule, null)).isInstanceOf(Problem.class);
    }

    @ParameterizedTest
    @CsvSource({"0 0 28-3/2 * *, neither cron", "0 0 * * FRI-MON/2, neither cron"})
    void aRangeThatWouldBeMisreadIsRefused(String schedule, String naming) {
        assertThatThrownBy(() -> Schedule.of(schedule, null))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(naming);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Africa/Cairo", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Europe/Oslo"})
    void aDailyJobFiresOnceOnEachDayOfTheYear(String zone) {
        List<LocalDate> days =
                LocalDate.of(2030, 1, 1).datesUntil(LocalDate.of(2031, 1, 1)).toList();
        Instant start =
                days.getFirst().atStartOfDay(ZoneId.of(zone)).toInstant().minusSeconds(1);
        for (String time : List.of("0 0", "30 0", "15 2", "30 23")) {
            Schedule schedule = Schedule.of(time + " * * *", zone);
            assertThat(Stream.iterate(start, last -> schedule.nextAfter(last).orElseThrow())
                            .skip(1)
                            .limit(days.size())
                            .map(tick -> LocalDate.ofInstant(tick, ZoneId.of(zone))))
                    .as(time)
                    .isEqualTo(days);
        }
    }
}
