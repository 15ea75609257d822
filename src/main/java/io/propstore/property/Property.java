package io.propstore.property;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.json.Json;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A property as of one revision.
 *
 * @param author who last wrote its value, if it is a pipeline; who put it there, if it is a data store
 * @param lock one that had not lapsed when the property was read; of type trash while it is in the trash bin
 */
@RegisterForReflection
public record Property(
        PropertyPath path,
        UUID uuid,
        long revision,
        long created,
        @Nullable Long updated,
        @Nullable String value,
        Attributes attributes,
        Map<String, String> tags,
        @Nullable String author,
        @Nullable Lock lock) {
    public static final double MILLIS_PER_MINUTE = 60_000;

    /** A generous guess at all its parts of fixed size. */
    private static final int FRAME_SIZE = 256;

    public static Problem notFound(PropertyPath path) {
        return ErrorCode.NOT_FOUND.problem("There is no property " + Problem.quote(path) + ".");
    }

    public static Problem alreadyExists(PropertyPath path) {
        return ErrorCode.ALREADY_EXISTS.problem("There already is a property " + Problem.quote(path) + ".");
    }

    public ValueType type() {
        return attributes.type();
    }

    public boolean isTrashed() {
        return lock != null && lock.type() == Lock.Type.TRASH;
    }

    /** The value, or the default while there is none. */
    public @Nullable String effectiveValue() {
        return value == null ? attributes.defaultValue() : value;
    }

    /** The effective value as data: parsed if it is JSON, and otherwise text. */
    public JsonNode data() {
        String text = effectiveValue();
        return text == null ? NullNode.getInstance() : type().isJson() ? Json.parse(text) : TextNode.valueOf(text);
    }

    /** The bytes that the effective value stands for. */
    public byte[] bytes() {
        String text = requireNonNullElse(effectiveValue(), "");
        return type().isBase64() ? Base64.getMimeDecoder().decode(text) : text.getBytes(UTF_8);
    }

    @JsonValue
    public Envelope envelope() {
        return Envelope.of(this);
    }

    /** Roughly its bytes. */
    public long size() {
        return FRAME_SIZE + path.local().length() + length(value) + length(attributes.defaultValue()) + attributeSize();
    }

    long attributeSize() {
        long size = lock == null ? 0 : length(lock.name()) + length(lock.details());
        for (Map.Entry<String, String> tag : tags.entrySet()) {
            size += tag.getKey().length() + tag.getValue().length();
        }
        return size;
    }

    /** The moment from which it is gone. */
    @Nullable
    Long expires() {
        Long trashedUntil = isTrashed() ? requireNonNull(lock).until() : null;
        Long end = attributes.expiry(created);
        if (end == null || trashedUntil == null) {
            return end == null ? trashedUntil : end;
        }
        return Math.min(end, trashedUntil);
    }

    /** The moment at which it changes without a commit, because it expires or its lock lapses. */
    public long steadyUntil() {
        return Math.min(requireNonNullElse(expires(), Long.MAX_VALUE), requireNonNullElse(lapses(), Long.MAX_VALUE));
    }

    /** The moment at which its lock lapses. */
    @Nullable
    Long lapses() {
        return lock == null ? null : lock.until();
    }

    boolean isExpired(long now) {
        Long expires = expires();
        return expires != null && expires <= now;
    }

    /** The same property at another path, or out of the trash bin. */
    Property placed(PropertyPath place, long newRevision) {
        return new Property(
                place, uuid, newRevision, created, updated, value, attributes, tags, author, isTrashed() ? null : lock);
    }

    /** The same property with another value and default. */
    Property withContent(@Nullable String otherValue, @Nullable String otherDefault) {
        Attributes other = attributes.withDefaultValue(otherDefault);
        return new Property(path, uuid, revision, created, updated, otherValue, other, tags, author, lock);
    }

    Property trashed(long newRevision, long now, long forMillis) {
        Lock trash = new Lock(now, forMillis, Lock.Type.TRASH, null, null);
        return new Property(path, uuid, newRevision, created, updated, value, attributes, tags, author, trash);
    }

    private static int length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }
}
