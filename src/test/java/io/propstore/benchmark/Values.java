package io.propstore.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Random;

/** Values of one size: a key's serial, then random letters, which compress no better than real data. */
final class Values {
    static final Values SMALL = new Values(256);

    private static final int SERIAL_DIGITS = 8;

    /** What the serial's digits decode to, when they are read as base64. */
    private static final int SERIAL_BYTES = 6;

    private final int size;
    private final String text;
    private final String base64;

    Values(int size) {
        this.size = size;
        text = letters(size - SERIAL_DIGITS);
        base64 = base64(letters(size - SERIAL_BYTES));
    }

    static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    int size() {
        return size;
    }

    String text(Key key) {
        return text(key.serial());
    }

    String text(String serial) {
        return serial + text;
    }

    /** Decodes to {@link #size} bytes. */
    String base64(Key key) {
        return key.serial() + base64;
    }

    private static String letters(int length) {
        return new Random(length)
                .ints(length, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
