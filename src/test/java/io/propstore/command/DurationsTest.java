package io.propstore.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "500ms, PT0.5S",
        "' 30 S ', PT30S",
        "1.5m, PT90S",
        "12h, PT12H",
        "7d, P7D",
        "2, PT2M",
        "1e1, PT10M",
        "0s, PT0S",
        "1e-50, PT0.001S"
    })
    void aUnitCountsBeforeTheParametersOwn(String text, Duration expected) {
        assertThat(Durations.parse(text, ChronoUnit.MINUTES)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s", "-1s", "1h30m", "1 month", "1,5h", "NaN", "1e30", "1e-999999999", "1e2147483648"})
    void whatIsNoLengthOfTimeIsRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Durations.parse(text, ChronoUnit.MINUTES));
    }

    @Property(seed = "1", tries = 300)
    void minutesComeBackAsTheyWereGiven(@ForAll @LongRange(min = 17, max = 1_000_000_000_000_000L) long millionths) {
        BigDecimal minutes = BigDecimal.valueOf(millionths, 6);

        assertThat(Durations.minutes(Durations.parse(minutes.toString(), ChronoUnit.MINUTES)))
                .isEqualTo(minutes.doubleValue());
    }
}
