package io.propstore.command.store;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Durations;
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
import java.time.Duration;
import java.time.temporal.ChronoUnit;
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
                    expiresIn: 30m
                """)
class Put implements Command<Put.Parameters> {
    /** Makes a time to live that was computed from {@code expiresIn} short to write, yet exact to the millisecond. */
    private static final double TIME_TO_LIVE_STEPS = 1e6;

    private static final Duration LONGEST_LIFE = Duration.ofMinutes(1_000_000_000);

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

            @Param(
                    value = "The time since its creation after which it is gone; 0 for never.",
                    aliases = "ttl",
                    unit = ChronoUnit.MINUTES)
            @Nullable
            Duration timeToLive,

            @Param(value = "The time from now after which it is gone; 0 for never.", unit = ChronoUnit.MINUTES)
            @Nullable
            Duration expiresIn,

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
            if (requireNonNullElse(timeToLive, requireNonNullElse(expiresIn, Duration.ZERO))
                            .compareTo(LONGEST_LIFE)
                    > 0) {
                throw ErrorCode.INVALID_PARAMETER.problem(
                        "A time to live may be a billion minutes; 0 stands for never.");
            }
        }

        boolean namesAttributes() {
            return timeToLive != null || expiresIn != null || schema != null || enabled != null;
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
        if (call.input() instanceof Input.Content content) {
            fillValue(draft, content);
        } else {
            fillValue(draft, given);
        }
        if (given.defaultValue() != null) {
            draft.defaultValue(given.defaultValue().text(draft.type()));
        }
        if (given.namesAttributes()) {
            draft.namingAttributes()
                    .attributes(old -> old.withTimeToLive(timeToLive(old, given, now - draft.created()))
                            .withSchema(
                                    given.schema() == null
                                            ? old.schema()
                                            : schema(given.schema(), given.path(), call.caller()))
                            .withEnabled(requireNonNullElse(given.enabled(), old.enabled())));
        }
        if (given.tags() != null) {
            draft.tags(given.tags().values());
        }
    }

    private static void fillValue(Draft draft, Parameters given) {
        ValueType type = given.type();
        Value value = given.value();
        if (type != null) {
            draft.retyping().attributes(old -> old.withType(type));
        } else if (draft.origin().isEmpty() && value != null && value.isStructured()) {
            draft.attributes(old -> old.withType(ValueType.JSON));
        }
        if (value != null) {
            draft.value(value.text(draft.type()));
        } else if (type != null) {
            // A type that comes with a value only describes that.
            draft.namingAttributes();
        }
    }

    /** The body of a REST request is text in its charset, base64 if its type says so, or else bytes to be encoded. */
    private static void fillValue(Draft draft, Input.Content content) {
        ValueType stored = draft.type();
        ValueType type = content.type()
                .map(sent -> sent.isText() ? sent : sent.encoded())
                .filter(sent -> draft.origin().isEmpty() || !stored.covers(sent))
                .orElse(stored);
        ValueType sent = content.type().orElse(ValueType.TEXT);
        draft.attributes(old -> old.withType(type));
        if (sent.isBase64()) {
            draft.value(Input.text(content.bytes()));
        } else if (type.isBase64()) {
            draft.value(Base64.getEncoder().encodeToString(content.bytes().getBytes()));
        } else {
            draft.value(Input.text(content.bytes(), sent));
        }
    }

    private static @Nullable Double timeToLive(Attributes old, Parameters given, long ageMillis) {
        Duration time = given.expiresIn() == null ? given.timeToLive() : given.expiresIn();
        if (time == null) {
            return old.timeToLive();
        }
        if (time.isZero()) {
            return null;
        }
        return given.expiresIn() == null
                ? Durations.minutes(time)
                : Math.rint(Durations.minutes(time.plusMillis(ageMillis)) * TIME_TO_LIVE_STEPS) / TIME_TO_LIVE_STEPS;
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
