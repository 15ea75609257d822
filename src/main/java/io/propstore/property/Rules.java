package io.propstore.property;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.base.Utf8;
import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.arc.InjectableInstance;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks what is about to be stored: against the limits, against its type, and against every {@link WriteRule}. */
@Singleton
class Rules {
    /** Longer values are checked off the event loop. */
    private static final int QUICK_SIZE = 64 << 10;

    private static final CharMatcher LINE_SPACE = CharMatcher.anyOf(" \t\r\n");

    /** What JSON writes as six characters. */
    private static final CharMatcher ESCAPED =
            CharMatcher.inRange('\0', '\037').and(LINE_SPACE.negate()).precomputed();

    private static final int ESCAPE_GROWTH = 5;

    private final int maxPath;
    private final long maxValue;
    private final long maxAttributes;
    private final int maxNesting;
    private final Supplier<List<WriteRule>> rules;

    Rules(StoreLimits limits, @Any InjectableInstance<WriteRule> rules) {
        this.maxPath = limits.path();
        this.maxValue = limits.value().asLongValue();
        this.maxAttributes = limits.attributes().asLongValue();
        this.maxNesting = limits.nesting();
        // Looked up late, since a rule may depend on commands, which depend on this.
        this.rules = Suppliers.memoize(() -> rules.stream().toList());
    }

    void checkAttributes(Property target, long now) {
        target.path().within(maxPath);
        if (target.attributeSize() > maxAttributes) {
            throw ErrorCode.TOO_LARGE.problem(
                    "Tags and lock details may take " + maxAttributes + " characters together.");
        }
        target.tags().forEach((name, value) -> requireStorable("A tag", name, value));
        Lock lock = target.lock();
        if (lock != null) {
            requireStorable("The lock", lock.name(), lock.details());
        }
        if (target.isExpired(now)) {
            throw ErrorCode.INVALID_PARAMETER.problem(String.format(
                    Locale.ROOT,
                    "timeToLive counts from creation, and %s is already %.3f minutes old. Use expiresIn to count from now.",
                    Problem.quote(target.path()),
                    (now - target.created()) / Property.MILLIS_PER_MINUTE));
        }
    }

    Uni<Void> checkValue(Property target, Transaction transaction, Caller caller) {
        Uni<Void> checked = Unis.done();
        if (target.size() < QUICK_SIZE) {
            checkFormat(target);
        } else {
            checked =
                    checked.invoke(() -> checkFormat(target)).runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
        }
        for (WriteRule rule : rules.get()) {
            if (rule.concerns(target)) {
                checked = checked.chain(() -> rule.check(target, transaction, caller));
            }
        }
        return checked;
    }

    /** Whether its content has to satisfy more than its type, such as a schema. */
    boolean constrain(Property target) {
        return target.effectiveValue() != null && rules.get().stream().anyMatch(rule -> rule.concerns(target));
    }

    private void checkFormat(Property target) {
        checkFormat("value", target.value(), target);
        checkFormat("default value", target.attributes().defaultValue(), target);
    }

    /** The caller may have given neither this text nor its type, so a refusal names both. */
    private void checkFormat(String what, @Nullable String text, Property target) {
        try {
            checkFormat(text, target.type());
        } catch (Problem e) {
            throw e.code()
                    .problem(e.detail() + " This is the " + what + " of " + Problem.quote(target.path())
                            + ", whose type is " + Problem.quote(target.type()) + ".");
        }
    }

    void checkFormat(@Nullable String value, ValueType type) {
        if (value == null) {
            return;
        }
        long bytes = storableBytes(value, "The value");
        if (type.isBase64()) {
            bytes = decodedLength(value);
        }
        if (bytes > maxValue || value.length() > 2 * maxValue) {
            throw ErrorCode.TOO_LARGE.problem("The value has " + bytes + " bytes; the limit is " + maxValue
                    + ". Store larger content as an attachment.");
        }
        if (bytes > maxValue / ESCAPE_GROWTH && bytes + (long) ESCAPE_GROWTH * ESCAPED.countIn(value) > 2 * maxValue) {
            throw ErrorCode.TOO_LARGE.problem("The value has so many control characters that it would take more than "
                    + 2 * maxValue + " bytes in an event. Binary content needs a binary type.");
        }
        if (type.isJson()) {
            Json.check(value, maxNesting);
        }
    }

    /** Each by itself, since two halves of a surrogate pair would pass if they were joined. */
    private static void requireStorable(String what, @Nullable String... texts) {
        for (String text : texts) {
            storableBytes(String.valueOf(text), what);
        }
    }

    private static long storableBytes(String text, String what) {
        if (text.indexOf('\0') >= 0) {
            throw ErrorCode.INVALID_VALUE.problem(what + " has a NUL character. Binary content needs a binary type.");
        }
        try {
            return Utf8.encodedLength(text);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.INVALID_VALUE.problem(what + " is not valid Unicode: " + e.getMessage() + ".");
        }
    }

    /** Line breaks are allowed, since the usual tools write them. */
    private static long decodedLength(String value) {
        try {
            return Base64.getDecoder().decode(LINE_SPACE.removeFrom(Json.withoutByteOrderMark(value))).length;
        } catch (IllegalArgumentException e) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "The type says encoding=base64, but the value is not: " + e.getMessage() + ".");
        }
    }
}
