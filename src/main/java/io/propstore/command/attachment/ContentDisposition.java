package io.propstore.command.attachment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names in the {@code Content-Disposition} of a form's part. */
record ContentDisposition(@Nullable String name, @Nullable String fileName) {
    private static final Pattern PARAMETER =
            Pattern.compile(";\\s*+([^\\s;=]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\(?!\"\\s*+$).|\\\\)*+)\"|([^;]*+))");

    /** Other backslashes are literal, since browsers do not escape those in a name. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");

    private static final Pattern EXTENDED = Pattern.compile("([^']++)'[^']*+'(.*+)");

    /** {@code filename*} wins over {@code filename}, wherever it stands. */
    static ContentDisposition parse(String header) {
        Map<String, String> parameters = new HashMap<>();
        for (Matcher parameter = PARAMETER.matcher(header); parameter.find(); ) {
            String quoted = parameter.group(2);
            parameters.putIfAbsent(
                    Ascii.toLowerCase(parameter.group(1)),
                    quoted == null
                            ? parameter.group(3).strip()
                            : ESCAPE.matcher(quoted).replaceAll("$1"));
        }
        String extended = parameters.get("filename*");
        String plain = parameters.get("filename");
        if (extended != null) {
            return new ContentDisposition(parameters.get("name"), decode(extended));
        }
        // Browsers and curl write a quote in this way.
        return new ContentDisposition(parameters.get("name"), plain == null ? null : plain.replace("%22", "\""));
    }

    /** Decodes a value as RFC 8187 defines it. */
    private static String decode(String value) {
        Matcher parts = EXTENDED.matcher(value);
        if (!parts.matches() || !CharMatcher.ascii().matchesAllOf(value)) {
            throw malformed(value);
        }
        try {
            byte[] bytes = URLDecoder.decode(parts.group(2).replace("+", "%2B"), ISO_8859_1)
                    .getBytes(ISO_8859_1);
            return Charset.forName(parts.group(1))
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException _) {
            throw malformed(value);
        }
    }

    private static Problem malformed(String value) {
        return ErrorCode.INVALID_VALUE.problem(
                "A part's filename* must be like UTF-8''na%C3%AFve.txt, unlike " + Problem.quote(value) + ".");
    }
}
