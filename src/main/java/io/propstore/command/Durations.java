package io.propstore.command;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** Lengths of time as users write them: a number with or without a unit. */
public final class Durations {
    static final Duration LONGEST = Duration.ofMillis(ParameterType.MAX_NUMBER);

    private static final BigInteger NANOS_PER_MILLI = BigInteger.valueOf(1_000_000);
    private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);
    private static final CharMatcher LETTER = CharMatcher.inRange('a', 'z');

    private Durations() {}

    /**
     * Anything but zero lasts at least a millisecond, since timers count those and often take zero for "never".
     *
     * @param bareUnit what a number without a unit counts
     * @throws IllegalArgumentException if the text is no length of time, or a negative or excessive one
     */
    public static Duration parse(String text, ChronoUnit bareUnit) {
        String written = Ascii.toLowerCase(text.strip());
        String number = LETTER.trimTrailingFrom(written);
        ChronoUnit unit = switch (written.substring(number.length())) {
            case "" -> bareUnit;
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            default -> throw new IllegalArgumentException("The unit is unknown");
        };
        BigDecimal exact = ParameterType.decimal(number).multiply(nanos(unit.getDuration()));
        if (exact.signum() < 0 || exact.compareTo(nanos(LONGEST)) > 0) {
            throw new IllegalArgumentException("The length is out of range");
        }
        BigInteger[] secondsAndNanos = exact.setScale(0, RoundingMode.HALF_UP)
                .toBigInteger()
                .max(exact.signum() == 0 ? BigInteger.ZERO : NANOS_PER_MILLI)
                .divideAndRemainder(NANOS_PER_SECOND);
        return Duration.ofSeconds(secondsAndNanos[0].longValue(), secondsAndNanos[1].longValue());
    }

    /** With their fraction, so that a number of minutes is shown again as it was given. */
    public static double minutes(Duration duration) {
        return nanos(duration)
                .divide(nanos(Duration.ofMinutes(1)), MathContext.DECIMAL128)
                .doubleValue();
    }

    private static BigDecimal nanos(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds()).movePointRight(9).add(BigDecimal.valueOf(duration.getNano()));
    }
}
