package io.propstore.property;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a write wants a property to become. {@link Edits} decides whether it may. */
public final class Draft {
    private final PropertyPath path;
    private final @Nullable Property origin;
    private UUID uuid;
    private long created;
    private @Nullable String value;
    private boolean valueWritten;
    private boolean defaultWritten;
    private boolean tagsWritten;
    private boolean attributesNamed;
    private boolean retypes;
    private @Nullable PropertyPath source;
    private @Nullable String earlierAuthor;
    private boolean replaces;
    private boolean content;
    private Attributes attributes = Attributes.DEFAULT;
    private Map<String, String> tags = Map.of();
    private @Nullable Lock lock;

    /** Starts from what is at the path, if anything. */
    Draft(PropertyPath path, @Nullable Property origin, long now) {
        this.path = path;
        this.origin = origin;
        if (origin == null) {
            uuid = timeOrdered(now);
            created = now;
        } else {
            uuid = origin.uuid();
            created = origin.created();
            value = origin.value();
            attributes = origin.attributes();
            tags = origin.tags();
            lock = origin.lock();
        }
    }

    public Draft value(@Nullable String written) {
        value = written;
        valueWritten = true;
        return this;
    }

    /** Takes over a value from another property or time, with its author if it had one there. */
    public Draft value(@Nullable String taken, @Nullable String author) {
        earlierAuthor = author;
        return value(taken);
    }

    public Draft defaultValue(@Nullable String written) {
        attributes = attributes.withDefaultValue(written);
        defaultWritten = true;
        return namingAttributes();
    }

    /** Says that what is written was not sent by the caller, but read from the store at this path. */
    public Draft takenFrom(PropertyPath other) {
        source = other;
        return this;
    }

    /** Says that the caller asked for certain attributes, whether or not they differ from the stored ones. */
    public Draft namingAttributes() {
        attributesNamed = true;
        return this;
    }

    /** Says that the caller chose the type with the schema in mind. Otherwise a property with a schema keeps its type. */
    public Draft retyping() {
        retypes = true;
        return this;
    }

    /** Changes any attribute but the default, which has {@link #defaultValue}. */
    public Draft attributes(UnaryOperator<Attributes> change) {
        attributes = change.apply(attributes);
        return this;
    }

    public Draft tags(Map<String, String> all) {
        tags = all;
        tagsWritten = true;
        return this;
    }

    public Draft lock(@Nullable Lock other) {
        lock = other;
        return this;
    }

    /** Marks it as a copy or import, which takes the right {@code manage} alone, whether or not the path is occupied. */
    public Draft asReplacement() {
        replaces = true;
        return this;
    }

    /** Marks it as a data store's content, which the right {@code write} suffices to create. */
    public Draft asContent() {
        content = true;
        return this;
    }

    /** For a new property with a past elsewhere. The caller has made sure, holding the head, that the uuid is free. */
    public Draft identity(UUID keptUuid, long keptCreated) {
        uuid = keptUuid;
        created = keptCreated;
        return this;
    }

    public PropertyPath path() {
        return path;
    }

    public Optional<Property> origin() {
        return Optional.ofNullable(origin);
    }

    public ValueType type() {
        return attributes.type();
    }

    public UUID uuid() {
        return uuid;
    }

    public long created() {
        return created;
    }

    Optional<PropertyPath> source() {
        return Optional.ofNullable(source);
    }

    /** Whether the value or default is written, or gets a new meaning from its attributes. */
    boolean redefinesValue() {
        return origin == null
                || valueWritten
                || defaultWritten
                || !attributes.type().equals(origin.type())
                || !Objects.equals(attributes.schema(), origin.attributes().schema());
    }

    /** Whether a value or default that was there before has to fit another type or schema. */
    boolean reinterpretsStoredContent() {
        if (origin == null) {
            return false;
        }
        PropertyPath schema = attributes.schema();
        boolean keeps = (!valueWritten && value != null) || (!defaultWritten && attributes.defaultValue() != null);
        return keeps
                && (!attributes.type().equals(origin.type())
                        || (schema != null && !schema.equals(origin.attributes().schema())));
    }

    /** The property without the value and default that were there before. */
    Property writtenPart(Property target) {
        return target.withContent(valueWritten ? value : null, defaultWritten ? attributes.defaultValue() : null);
    }

    /** A schema that is meant for JSON objects lets any text pass, so a type that changes by accident would disable it. */
    void requireGuardedType() {
        if (origin != null
                && !retypes
                && origin.attributes().schema() != null
                && attributes.schema() != null
                && !attributes.type().equals(origin.type())) {
            throw ErrorCode.INVALID_VALUE.problem(Problem.quote(path) + " has a schema, so its type stays "
                    + Problem.quote(origin.type()) + ", but this value has the type "
                    + Problem.quote(attributes.type()) + ". Send it as the stored type,"
                    + " or change that first with the parameter 'type' of property.schema.put.");
        }
    }

    /**
     * The rights that the change takes. A caller who may read the property needs none for what stays the same. Any
     * other needs them for all that is named, since the outcome would otherwise confirm a guess.
     */
    List<Right> needs(boolean mayRead) {
        if (origin == null || replaces) {
            return List.of(content ? Right.WRITE : Right.MANAGE);
        }
        boolean relocked = !Objects.equals(lock, origin.lock());
        boolean global = relocked && (isGlobal(lock) || isGlobal(origin.lock()));
        boolean writes = valueWritten || (tagsWritten && !mayRead) || !tags.equals(origin.tags());
        if (global || (attributesNamed && !mayRead) || !attributes.equals(origin.attributes())) {
            return writes ? List.of(Right.MANAGE, Right.WRITE) : List.of(Right.MANAGE);
        }
        return List.of(Right.WRITE);
    }

    Property toProperty(long revision, long now, Caller caller) {
        String author = attributes.type().isPipeline()
                ? author(caller)
                : StoreAuthors.afterWrite(path, attributes.type(), origin, valueWritten, earlierAuthor, caller);
        return new Property(
                path, uuid, revision, created, origin == null ? null : now, value, attributes, tags, author, lock);
    }

    private String author(Caller caller) {
        if (earlierAuthor != null) {
            return caller.signatureAfter(earlierAuthor);
        }
        // A data store has an author too, which a pipeline must not inherit.
        String kept = origin == null || valueWritten || !origin.type().isPipeline() ? null : origin.author();
        return kept == null ? caller.signature() : kept;
    }

    /** Version 7 of RFC 9562. New properties so share the last pages of the index on uuids, however large that is. */
    private static UUID timeOrdered(long now) {
        UUID random = UUID.randomUUID();
        return new UUID(
                now << 16 | 0x7000 | (random.getMostSignificantBits() & 0xfff), random.getLeastSignificantBits());
    }

    private static boolean isGlobal(@Nullable Lock lock) {
        return lock != null && lock.type() == Lock.Type.GLOBAL;
    }
}
