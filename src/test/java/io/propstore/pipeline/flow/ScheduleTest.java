package io.propstore.pipeline.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.problem.Problem;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EVERY_5_MIN      |               | 2030-01-01T10:05:00Z     | 2030-01-01T10:10:00Z
            hourly           |               | 2030-01-01T10:59:59.999Z | 2030-01-01T11:00:00Z
            DAILY            | Asia/Tokyo    | 2030-01-01T10:00:00Z     | 2030-01-01T15:00:00Z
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
            30 2 * * *       | Europe/Berlin | 2030-03-30T12:00:00Z     | 2030-04-01T00:30:00Z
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
    @ValueSource(strings = {"0 0 0 1,15W * ?", "0 0 0 15w,20 * ?", "0 0 0 1,LW * ?"})
    void aWeekdayInAListOfDaysIsRefused(String schedule) {
        assertThatThrownBy(() -> Schedule.of(schedule, null)).hasMessageContaining("list of days");
    }
}
