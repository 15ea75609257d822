package io.propstore.json;

import java.math.BigDecimal;

/** Keeps exponents out of the text of numbers. */
final class Decimals {
    /** A number with more zeros keeps its exponent, so that a short text cannot become a very long one. */
    private static final int MAX_PLAIN_SCALE = 100;

    private Decimals() {}

    static String text(BigDecimal number) {
        return Math.abs((long) number.scale()) <= MAX_PLAIN_SCALE ? number.toPlainString() : number.toString();
    }

    /** Returns an equal number that Jackson writes as 0.00000003 where it would write 3E-8. */
    static BigDecimal plain(BigDecimal number) {
        return number.scale() > number.precision() && number.scale() <= MAX_PLAIN_SCALE ? new Plain(number) : number;
    }

    /** Jackson uses {@code toString}. Its own setting for plain numbers has no bound that suits untrusted input. */
    private static final class Plain extends BigDecimal {
        private static final long serialVersionUID = 1L;

        Plain(BigDecimal number) {
            super(number.unscaledValue(), number.scale());
        }

        @Override
        public String toString() {
            return toPlainString();
        }
    }
}
