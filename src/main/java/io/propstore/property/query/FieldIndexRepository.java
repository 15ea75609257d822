package io.propstore.property.query;

import io.propstore.concurrent.Unis;
import io.propstore.database.Sql;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Supplier;

/** The list of field indexes, and the indexes themselves. */
@Singleton
class FieldIndexRepository {
    /** An index on their parent could not be built without blocking writes. */
    private static final List<String> PARTITIONS = List.of("property_current", "property_archive");

    private static final String LOCK_KEY = "('field_index'::regclass::oid::bigint)";

    Uni<List<FieldIndex>> list(String namespace) {
        return new Sql(namespace)
                .rows(
                        "SELECT id, pattern, field, ready FROM field_index WHERE namespace = $1 ORDER BY pattern, field",
                        row -> new FieldIndex(
                                row.get(0, Integer.class),
                                PathPattern.parse(row.text(1), namespace),
                                JsonField.parse(row.text(2)),
                                row.get(3, Boolean.class)));
    }

    Uni<FieldIndex> add(PathPattern pattern, JsonField field) {
        return new Sql(pattern.namespace(), pattern.local(), field.toString())
                .rows(
                        "INSERT INTO field_index (namespace, pattern, field) VALUES ($1, $2, $3) RETURNING id",
                        row -> new FieldIndex(row.get(0, Integer.class), pattern, field, false))
                .map(added -> added.get(0));
    }

    /** Starts afresh, whatever an interrupted build has left. The path in each entry keeps equal keys in order. */
    Uni<Void> build(FieldIndex index) {
        return drop(index)
                .chain(() -> Unis.each(
                        PARTITIONS,
                        table -> new Sql()
                                .execute("CREATE INDEX CONCURRENTLY %s ON %s (%s, path) WHERE %s"
                                        .formatted(
                                                name(index, table),
                                                table,
                                                index.field().key("value"),
                                                FieldIndex.range(index.pattern())))))
                .chain(() -> change("UPDATE field_index SET ready = true", index));
    }

    Uni<Void> remove(FieldIndex index) {
        return drop(index).chain(() -> change("DELETE FROM field_index", index));
    }

    /**
     * Keeps other replicas from changing indexes meanwhile, since concurrent builds on one table deadlock. A build waits
     * for older transactions however long they take, which holds up nobody else.
     */
    <T> Uni<T> alone(Supplier<Uni<T>> change) {
        return new Sql()
                .rows("SELECT pg_try_advisory_lock" + LOCK_KEY, row -> row.get(0, Boolean.class))
                .chain(locked -> {
                    if (!locked.get(0)) {
                        throw ErrorCode.OVERLOADED.problem("Another index is being built or dropped. Try again later.");
                    }
                    return new Sql()
                            .execute("SET lock_timeout = 0")
                            .chain(change::get)
                            .eventually(() -> new Sql().execute("RESET lock_timeout"))
                            .eventually(() -> new Sql().execute("SELECT pg_advisory_unlock" + LOCK_KEY));
                });
    }

    private static Uni<Void> drop(FieldIndex index) {
        return change("UPDATE field_index SET ready = false", index)
                .chain(() -> Unis.each(
                        PARTITIONS,
                        table -> new Sql().execute("DROP INDEX CONCURRENTLY IF EXISTS " + name(index, table))));
    }

    private static Uni<Void> change(String statement, FieldIndex index) {
        return new Sql(index.pattern().namespace(), index.id())
                .execute(statement + " WHERE namespace = $1 AND id = $2")
                .replaceWithVoid();
    }

    private static String name(FieldIndex index, String table) {
        return table + "_field_" + index.id();
    }
}
