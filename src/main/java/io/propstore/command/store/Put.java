package io.propstore.command.store;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Input;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Tags;
import io.propstore.command.Value;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Attributes;
import io.propstore.property.Draft;
import io.propstore.property.Property;
import io.propstore.property.ValueType;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.schema.put",
        summary = "Creates a property, or changes only what is given of an existing one.",
        parameters = Put.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        example = """
                - property.schema.put:
                    path: example/session
                    value: {user: ada}
                    expiresIn: 30
                """)
class Put implements Command<Put.Parameters> {
    /** Makes a time to live that was computed from {@code expiresIn} short to write, yet exact to the millisecond. */
    private static final double TIME_TO_LIVE_STEPS = 1e6;

    private static final double MAX_MINUTES = 1e9;

    enum Strategy {
        UPDATE,
        SKIP,
        ERROR
    }

    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,

            @Param("A media type. A new property is `text/plain`, or `application/json` if its value is a map or list.")
            @Nullable
            ValueType type,

            @Param(Docs.VALUE) @Nullable Value value,

            @Param("What reading the value gives while it is null.") @Nullable
            Value defaultValue,

            @Param(value = "Minutes since its creation after which it is gone; 0 for never.", aliases = "ttl") @Nullable
            Double timeToLive,

            @Param("Minutes from now after which it is gone; 0 for never.") @Nullable
            Double expiresIn,

            @Param("All its tags.") @Nullable Tags tags,

            @Param("The path of a JSON Schema that its value must satisfy; empty for none.") @Nullable
            String schema,

            @Param("Whether a pipeline listens or fires.") @Nullable
            Boolean enabled,

            @Param("What to do if it exists; `update` by default.") @Nullable
            Strategy existStrategy,

            @Param(Docs.EVAL_VALUE) @Nullable Boolean evalValue,
            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {
        Parameters {
            if (timeToLive != null && expiresIn != null) {
                throw ErrorCode.INVALID_PARAMETER.problem("Give 'timeToLive' or 'expiresIn', not both.");
            }
            if (requireNonNullElse(timeToLive, requireNonNullElse(expiresIn, 0.0)) > MAX_MINUTES) {
                throw ErrorCode.INVALID_PARAMETER.problem(
                        "A time to live may be a billion minutes; 0 stands for never.");
            }
        }
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return call.actor()
                .change(
                        given.path(),
                        edits -> edits.draft(given.path(), given.ifRevision()).chain(draft -> {
                            Optional<Property> origin = draft.origin();
                            if (origin.isPresent() && given.existStrategy() == Strategy.ERROR) {
                                throw Property.alreadyExists(given.path());
                            }
                            if (origin.isPresent() && given.existStrategy() == Strategy.SKIP) {
                                return Unis.of(Written.as("skip", origin.get()));
                            }
                            fill(draft, given, call, edits.transaction().now());
                            return edits.save(draft, null).map(Written::saved);
                        }))
                .map(Result::of);
    }

    private static void fill(Draft draft, Parameters given, Call call, long now) {
        ValueType type = type(draft, given);
        draft.attributes(old -> new Attributes(
                type,
                given.defaultValue() == null
                        ? old.defaultValue()
                        : given.defaultValue().text(),
                timeToLive(old, given, now - draft.created()),
                given.schema() == null ? old.schema() : schema(given.schema(), given.path(), call.caller()),
                requireNonNullElse(given.enabled(), old.enabled())));
        if (given.value() != null) {
            draft.value(given.value().text());
        } else if (call.input() instanceof Input.Content content) {
            draft.value(
                    type.isBase64()
                            ? Base64.getEncoder().encodeToString(content.bytes().getBytes())
                            : Input.text(content.bytes()));
        }
        if (given.tags() != null) {
            draft.tags(given.tags().values());
        }
    }

    private static ValueType type(Draft draft, Parameters given) {
        if (given.type() != null) {
            return given.type();
        }
        boolean structured = given.value() != null && given.value().structured();
        return draft.origin().map(Property::type).orElse(structured ? ValueType.JSON : ValueType.TEXT);
    }

    private static @Nullable Double timeToLive(Attributes old, Parameters given, long ageMillis) {
        Double minutes = given.expiresIn() == null ? given.timeToLive() : given.expiresIn();
        if (minutes == null) {
            return old.timeToLive();
        }
        if (minutes == 0) {
            return null;
        }
        return given.expiresIn() == null
                ? minutes
                : Math.rint((ageMillis / Property.MILLIS_PER_MINUTE + minutes) * TIME_TO_LIVE_STEPS)
                        / TIME_TO_LIVE_STEPS;
    }

    /** A schema's errors show what it holds, so it takes the right to read it. */
    private static @Nullable PropertyPath schema(String text, PropertyPath property, Caller caller) {
        if (text.isEmpty()) {
            return null;
        }
        PropertyPath schema = PropertyPath.parse(text, property.namespace());
        if (!schema.namespace().equals(property.namespace())) {
            throw ErrorCode.INVALID_PATH.problem("A schema must be in the namespace of its property.");
        }
        caller.require(Right.READ, schema);
        return schema;
    }
}
