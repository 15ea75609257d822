package io.propstore.property;

import com.fasterxml.jackson.core.type.TypeReference;
import io.propstore.database.Columns;
import io.propstore.json.Json;
import io.propstore.path.PropertyPath;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Map;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "property")
class PropertyRow {
    private static final TypeReference<Map<String, String>> TAGS = new TypeReference<>() {};

    /** How a property becomes a row. */
    static final Columns<Property> COLUMNS = new Columns<Property>()
            .text("path", property -> property.path().local())
            .bigint("trashed", property -> property.isTrashed() ? property.revision() : 0)
            .uuid("uuid", Property::uuid)
            .bigint("revision", Property::revision)
            .bigint("created", Property::created)
            .bigint("updated", Property::updated)
            .bigint("expires", Property::expires)
            .real("time_to_live", property -> property.attributes().timeToLive())
            .bigint("lock_until", Property::lapses)
            .bigint("size", Property::size)
            .bool("enabled", property -> property.attributes().enabled())
            .text("type", property -> property.type().toString())
            .text(
                    "schema",
                    property -> property.attributes().schema() == null
                            ? null
                            : property.attributes().schema().local())
            .text("author", Property::author)
            .text("tags", property -> property.tags().isEmpty() ? null : Json.write(property.tags()))
            .text("lock", property -> property.lock() == null ? null : Json.write(property.lock()))
            .text("default_value", property -> property.attributes().defaultValue())
            .text("value", Property::value);

    @Id
    UUID uuid;

    String path;
    long revision;
    long created;

    @Nullable
    Long updated;

    @Column(name = "time_to_live")
    @Nullable
    Double timeToLive;

    long size;
    boolean enabled;
    String type;

    @Nullable
    String schema;

    @Nullable
    String author;

    @Nullable
    String tags;

    @Nullable
    String lock;

    @Column(name = "default_value")
    @Nullable
    String defaultValue;

    @Nullable
    String value;

    /** The select list, in which a lapsed lock is no lock. Where the condition fails, values are left out and the size is 0. */
    static String select(String withValues) {
        return """
                uuid, path, revision, created, updated, time_to_live, enabled, type, schema, author, tags,
                CASE WHEN lock_until IS NULL OR trashed > 0 OR lock_until > now_ms() THEN lock END AS lock,
                CASE WHEN %1$s THEN size ELSE 0 END AS size,
                CASE WHEN %1$s THEN default_value END AS default_value,
                CASE WHEN %1$s THEN value END AS value""".formatted(withValues);
    }

    Property toProperty(String namespace) {
        PropertyPath schemaPath = schema == null ? null : new PropertyPath(namespace, schema);
        return new Property(
                new PropertyPath(namespace, path),
                uuid,
                revision,
                created,
                updated,
                value,
                new Attributes(ValueType.parse(type), defaultValue, timeToLive, schemaPath, enabled),
                tags == null ? Map.of() : Json.MAPPER.convertValue(Json.parse(tags), TAGS),
                author,
                lock == null ? null : Json.read(lock, Lock.class));
    }
}
