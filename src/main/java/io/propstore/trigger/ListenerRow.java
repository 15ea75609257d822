package io.propstore.trigger;

import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "listener")
class ListenerRow {
    static final String SELECT =
            "SELECT revision, uuid, path, author, expires, event_key, pattern, author_reads FROM listener ";

    /** A session reads the listeners of only one namespace. */
    @Id
    long revision;

    UUID uuid;
    String path;
    String author;

    @Nullable
    Long expires;

    @Column(name = "event_key")
    @Nullable
    String eventKey;

    @Nullable
    String pattern;

    @Column(name = "author_reads")
    @Nullable
    String authorReads;

    Listener toListener(String namespace) {
        return new Listener(
                revision,
                uuid,
                new PropertyPath(namespace, path),
                author,
                expires,
                eventKey == null ? null : PathPattern.parse(eventKey, namespace),
                pattern == null ? null : PathPattern.parse(pattern, namespace),
                authorReads == null ? null : Json.read(authorReads, ReadScope.class));
    }
}
