package io.propstore.command.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Caller;
import io.propstore.command.Durations;
import io.propstore.path.PropertyPath;
import io.propstore.problem.Problem;
import io.propstore.property.Envelope;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One property of an import. Its paths are local, so it fits any namespace.
 *
 * @param named the fields that its line has. For the others the envelope holds what a new property gets
 * @param attachments staged, and not yet any property's
 */
@RegisterForReflection
record Entry(long line, Envelope envelope, Set<String> named, List<Attachment> attachments) {
    static final UUID NO_UUID = new UUID(0, 0);

    private static final Duration LONGEST_LIFE = Duration.ofMinutes(2_000_000_000);
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Checks the fields that an import keeps. All but the path may be missing; {@code uuid} and {@code created} are then 0. */
    static Envelope envelope(Fields fields, String namespace) {
        String path = local(fields.requiredText(fields.has("key") && !fields.has("path") ? "key" : "path"), namespace);
        String uuid = fields.get(
                        "uuid", node -> UUID_TEXT.matcher(node.asText()).matches(), "a uuid")
                .textValue();
        String type = fields.text("type");
        String schema = fields.text("schema");
        JsonNode timeToLive = fields.get(
                "timeToLive",
                node -> minutes(node).isPresent(),
                "a length of time such as 12h, or minutes from 0 to " + LONGEST_LIFE.toMinutes());
        Map<String, String> tags = new LinkedHashMap<>();
        fields.get(
                        "tags",
                        node -> node.isObject()
                                && !node.has("")
                                && node.valueStream().allMatch(JsonNode::isTextual),
                        "an object of strings")
                .forEachEntry((name, value) -> tags.put(name, value.asText()));
        return new Envelope(
                path,
                path,
                uuid == null ? NO_UUID : UUID.fromString(uuid),
                fields.text("value"),
                fields.text("defaultValue"),
                (type == null ? fields.structured() ? ValueType.JSON : ValueType.TEXT : ValueType.parse(type))
                        .toString(),
                fields.count("created"),
                null,
                minutes(timeToLive).orElse(null),
                false,
                fields.flag("trashed", false),
                0,
                tags,
                schema == null || schema.isEmpty() ? null : local(schema, namespace),
                fields.has("enabled") ? fields.flag("enabled", true) : null,
                fields.get("author", node -> node.isTextual() && Caller.isSignature(node.asText()), "a user's name")
                        .textValue());
    }

    boolean names(String field) {
        return named.contains(field);
    }

    /** Roughly its bytes. */
    long size() {
        return 500L * (1 + attachments.size())
                + Stream.concat(
                                Stream.of(envelope.path(), envelope.value(), envelope.defaultValue()),
                                envelope.tags().entrySet().stream())
                        .mapToLong(part -> String.valueOf(part).length())
                        .sum();
    }

    /** A refusal with its line and path. Any other failure stays as it is. */
    Throwable located(Throwable failure) {
        return prefixed("Line " + line + ", " + Problem.quote(envelope.path()), failure);
    }

    /** A refusal with the place in the file. Any other failure stays as it is. */
    static Throwable at(long line, Throwable failure) {
        return prefixed("Line " + line, failure);
    }

    private static Throwable prefixed(String place, Throwable failure) {
        return failure instanceof Problem problem ? problem.code().problem(place + ": " + problem.detail()) : failure;
    }

    private static Optional<BigDecimal> minutes(JsonNode time) {
        try {
            return Optional.of(Durations.parse(time.asText(), ChronoUnit.MINUTES))
                    .filter(duration -> duration.compareTo(LONGEST_LIFE) <= 0)
                    .map(duration ->
                            time.isNumber() ? time.decimalValue() : BigDecimal.valueOf(Durations.minutes(duration)));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static String local(String path, String namespace) {
        return PropertyPath.parse(path, namespace).local();
    }
}
