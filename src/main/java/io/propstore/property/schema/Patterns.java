package io.propstore.property.schema;

import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressionFactory;
import io.propstore.regex.EcmaEscapes;
import io.propstore.regex.Regex;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The regular expressions of one schema, on RE2. */
final class Patterns implements RegularExpressionFactory {
    private static final int MAX_SIZE = 200_000;

    private final Map<String, Regex> compiled = new ConcurrentHashMap<>();
    private final AtomicInteger size = new AtomicInteger();

    @Override
    public RegularExpression getRegularExpression(String text) {
        Regex regex = compiled.computeIfAbsent(text, this::compile);
        return value -> regex.matcher(value, Validation::checkCurrent).find();
    }

    /** Of all of them together. */
    int size() {
        return size.get();
    }

    private Regex compile(String text) {
        try {
            Regex regex = Regex.of(EcmaEscapes.toRe2(text));
            if (size.addAndGet(regex.size()) > MAX_SIZE) {
                throw Compiler.invalid("Its regular expressions are too large together.");
            }
            return regex;
        } catch (IllegalArgumentException e) {
            throw Compiler.invalid(String.valueOf(e.getMessage()));
        }
    }
}
