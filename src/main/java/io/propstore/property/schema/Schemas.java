package io.propstore.property.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks schemas, and values against them. Each check runs on a worker thread. */
@Singleton
public class Schemas {
    private static final int SHOWN_ERRORS = 3;
    private static final int ERROR_LENGTH = 300;

    private final SchemaLimits limits;
    private final Documents documents;
    private final long maxSize;
    private final Supplier<Compiler> compiler;
    private final Cache<String, Compiler.Compiled> compiled;

    Schemas(SchemaLimits limits, StoreLimits store) {
        this.documents = new Documents(limits, store);
        this.limits = limits;
        this.maxSize = limits.schemaSize().asLongValue();
        this.compiler = Suppliers.memoize(() -> new Compiler(limits));
        this.compiled = Caffeine.newBuilder()
                .maximumWeight(2 * maxSize)
                .<String, Compiler.Compiled>weigher((text, schema) -> text.length() + schema.overhead())
                .build();
    }

    /** Refuses text that is too long to be a schema. */
    public void requireSize(String schema) {
        if (schema.length() > maxSize) {
            throw ErrorCode.TOO_LARGE.problem(
                    "A schema may have " + maxSize + " characters (propstore.limit.schema-size).");
        }
    }

    /** Fails as {@code invalid_value} unless the JSON text is a schema that can be used. */
    public Uni<Void> requireValid(String schema) {
        return Unis.onWorker(() -> compile(schema)).replaceWithVoid();
    }

    /**
     * Fails as {@code invalid_value}, naming the failing fields, unless the property's value and default satisfy the
     * schema. A value that is neither JSON nor YAML is checked as a string.
     *
     * @param source the property that holds the schema; a caller who may not read it is not told what it holds
     */
    public Uni<Void> check(Property target, String schema, PropertyPath source, Caller caller) {
        return Unis.onWorker(() -> {
                    Schema validator = compile(schema);
                    check("value", target.value(), target, validator, source, caller);
                    check("default value", target.attributes().defaultValue(), target, validator, source, caller);
                    return target;
                })
                .replaceWithVoid();
    }

    /** The first few errors, each with the place of its field. */
    static String describe(List<Error> errors, boolean inFull) {
        return errors.stream()
                .map(error -> error.getInstanceLocation() + ": " + (inFull ? error.getMessage() : bare(error)))
                .distinct()
                .limit(SHOWN_ERRORS)
                .map(error -> CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(error, ERROR_LENGTH, "..."), ' '))
                .collect(Collectors.joining("; ", "", "."));
    }

    private static String bare(Error error) {
        return "fails '" + error.getKeyword() + "'"
                + (error.getProperty() == null ? "" : " for '" + error.getProperty() + "'");
    }

    private void check(
            String what, @Nullable String text, Property target, Schema schema, PropertyPath source, Caller caller) {
        if (text == null) {
            return;
        }
        ValueType type = target.type();
        JsonNode data;
        try {
            data = documents.read(text, type);
        } catch (Problem e) {
            throw e.code()
                    .problem("The " + what + " of " + Problem.quote(target.path())
                            + " cannot be checked against its schema. " + e.detail());
        }
        List<Error> errors = Validation.errors(schema, data, limits);
        if (!errors.isEmpty()) {
            String hint = type.isJson() || type.isYaml()
                    ? ""
                    : " It was checked as a string, since its type is " + type + " and not JSON or YAML.";
            throw ErrorCode.INVALID_VALUE.problem("The " + what + " of " + Problem.quote(target.path())
                    + " does not satisfy the schema in " + Problem.quote(source) + ". "
                    + describe(errors, caller.maySee(source)) + hint);
        }
    }

    private Schema compile(String text) {
        requireSize(text);
        return compiled.get(text, schema -> compiler.get().compile(documents.json(schema)))
                .schema();
    }
}
