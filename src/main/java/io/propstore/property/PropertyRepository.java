package io.propstore.property;

import io.propstore.database.Sql;
import io.propstore.path.PropertyPath;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Reads the rows of properties. No method holds much more than {@link #PAGE_BYTES} and one value in memory. */
@ApplicationScoped
public class PropertyRepository implements PanacheRepositoryBase<PropertyRow, UUID> {
    static final long PAGE_BYTES = 1 << 20;

    private static final String WHOLE = PropertyRow.select("TRUE");
    private static final String BARE = PropertyRow.select("FALSE");
    private static final String BY_PATHS = """
            SELECT %s FROM (
                SELECT *, sum(CAST(size AS int)) OVER (ROWS UNBOUNDED PRECEDING) - size AS before
                FROM property_live WHERE namespace = $1 AND path = ANY($2) AND %%s) found
            """.formatted(PropertyRow.select("before < $3"));
    private static final String UNEXPIRED_BY_PATHS = BY_PATHS.formatted(Scan.UNEXPIRED);
    private static final String STORED_BY_PATHS = BY_PATHS.formatted("TRUE");

    /** Properties in order, and whether more may follow. */
    public record Page(List<Property> properties, boolean cut) {
        /** @param bytes the sum of their stored sizes */
        static Page of(List<Property> properties, long bytes, int limit) {
            return new Page(properties, properties.size() == limit || bytes >= PAGE_BYTES);
        }
    }

    /** A live property's local path and revision, which together fix its whole row. */
    record Version(String path, long revision, long size) {
        boolean is(Property property) {
            return property.revision() == revision;
        }
    }

    /** Where a scan goes on: after a path, and among trashed namesakes after a revision. */
    public record Position(String path, long trashed) {
        public static final Position START = new Position("", 0);

        public static Position after(PropertyPath path) {
            return new Position(path.local(), Long.MAX_VALUE);
        }

        static Position after(Property property) {
            return new Position(property.path().local(), property.isTrashed() ? property.revision() : 0);
        }
    }

    /**
     * What is at each path, by local path. Those that do not fit into one page are left out of the answer, to be asked
     * for again.
     */
    Uni<Map<String, Optional<Property>>> at(String namespace, Collection<String> paths, boolean expiredToo) {
        return new Sql(namespace, paths.toArray(String[]::new), PAGE_BYTES)
                .entities(PropertyRow.class, expiredToo ? STORED_BY_PATHS : UNEXPIRED_BY_PATHS)
                .map(rows -> {
                    Map<String, Optional<Property>> found = new HashMap<>();
                    paths.forEach(path -> found.put(path, Optional.empty()));
                    for (PropertyRow row : rows) {
                        found.compute(
                                row.path,
                                (path, none) -> row.size == 0 ? null : Optional.of(row.toProperty(namespace)));
                    }
                    return found;
                });
    }

    /** The property with a uuid, in the trash bin or not. */
    public Uni<Optional<Property>> withUuid(String namespace, UUID uuid, boolean expiredToo) {
        return one(namespace, new Sql(namespace, uuid), "uuid = $2 AND " + (expiredToo ? "TRUE" : Scan.UNEXPIRED));
    }

    /** The last property that went to the trash bin from a path. */
    public Uni<Optional<Property>> latestTrashed(PropertyPath path) {
        Sql sql = new Sql(path.namespace(), path.local());
        return one(path.namespace(), sql, "path = $2 AND trashed > 0 AND " + Scan.UNEXPIRED + " ORDER BY trashed DESC");
    }

    public Uni<Page> page(Scan scan, Position after, int limit) {
        Sql sql = new Sql(after.path(), after.trashed(), limit, scan.values() ? PAGE_BYTES : Long.MAX_VALUE);
        // With a constant in the order, PostgreSQL would sort the page once more.
        String order = scan.among() == Scan.Among.LIVE ? "path" : "path, trashed";
        return sql.entities(PropertyRow.class, """
                        SELECT %1$s FROM (
                            SELECT *, sum(CAST(size AS int)) OVER (ORDER BY %3$s ROWS UNBOUNDED PRECEDING) - size AS before
                            FROM property WHERE %2$s AND path >= $1 AND (path > $1 OR trashed > $2)
                            ORDER BY %3$s LIMIT $3) page
                        WHERE before < $4 ORDER BY %3$s
                        """.formatted(scan.values() ? WHOLE : BARE, scan.condition(sql), order))
                .map(rows -> page(scan.namespace(), rows, limit));
    }

    /** What {@link #page} would find among the live properties, without their content. */
    Uni<List<Version>> versions(Scan scan, Position after, int limit) {
        Sql sql = new Sql(after.path(), limit);
        return sql.rows(
                        "SELECT path, revision, size FROM property WHERE " + scan.condition(sql)
                                + " AND path > $1 ORDER BY path LIMIT $2",
                        row -> new Version(row.text(0), row.number(1), row.number(2)))
                .map(versions -> {
                    int count = 0;
                    long bytes = 0;
                    while (count < versions.size() && bytes < PAGE_BYTES) {
                        bytes += versions.get(count++).size();
                    }
                    return versions.subList(0, count);
                });
    }

    /** The position after the first so many properties of a scan, if it has that many. */
    public Uni<Optional<Position>> afterFirst(Scan scan, long count) {
        Sql sql = new Sql(count - 1);
        return sql.first(
                "SELECT path, trashed FROM property WHERE " + scan.condition(sql)
                        + " ORDER BY path, trashed OFFSET $1 LIMIT 1",
                row -> new Position(row.text(0), row.number(1)));
    }

    /** The first property of a subtree at whose path another would arrive if the subtree went to a folder. */
    public Uni<Optional<PropertyPath>> firstTargetAmong(Scan subtree, PropertyPath folder) {
        Sql sql = new Sql(folder.local() + "/", subtree.selection().pattern().prefix());
        return sql.first(
                """
                SELECT path FROM property WHERE %1$s
                INTERSECT SELECT $1 || substr(path, length($2) + 1) FROM property WHERE %1$s
                ORDER BY 1 LIMIT 1
                """.formatted(subtree.condition(sql)), row -> new PropertyPath(folder.namespace(), row.text(0)));
    }

    /** How many properties the scan finds, counted no further than a bound. */
    public Uni<Long> count(Scan scan, long atMost) {
        Sql sql = new Sql(atMost);
        return sql.rows(
                        "SELECT count(*) FROM (SELECT FROM property WHERE " + scan.condition(sql) + " LIMIT $1) found",
                        row -> row.number(0))
                .map(counts -> counts.get(0));
    }

    /**
     * The next direct children of the folder that is the scan's prefix, as local paths; a folder ends in a slash. Each
     * costs one descent of the index, whatever lies below it.
     */
    public Uni<List<String>> children(Scan scan, String after, int limit) {
        Sql sql = new Sql(after, scan.selection().pattern().prefix(), limit);
        return sql.rows("""
                WITH RECURSIVE child(entry) AS (
                    SELECT $1::text COLLATE "C"
                    UNION ALL
                    SELECT (SELECT CASE strpos(substr(path, length($2) + 1), '/') WHEN 0 THEN path
                                   ELSE left(path, length($2) + strpos(substr(path, length($2) + 1), '/')) END
                            FROM property
                            WHERE %s AND path >= CASE right(entry, 1) WHEN '/' THEN left(entry, -1) || '0' ELSE entry || chr(1) END
                            ORDER BY path LIMIT 1)
                    FROM child WHERE entry IS NOT NULL)
                SELECT entry FROM child WHERE entry IS NOT NULL OFFSET 1 LIMIT $3
                """.formatted(scan.condition(sql)), row -> row.text(0));
    }

    Uni<List<String>> namespacesWithExpired() {
        return new Sql().rows("SELECT DISTINCT namespace FROM property WHERE expires <= now_ms()", row -> row.text(0));
    }

    Uni<Page> expired(String namespace, int limit) {
        return new Sql(namespace, limit, PAGE_BYTES)
                .entities(PropertyRow.class, """
                        SELECT %s FROM (
                            SELECT *, sum(size) OVER (ORDER BY expires ROWS UNBOUNDED PRECEDING) - size AS before
                            FROM property WHERE namespace = $1 AND expires <= now_ms() ORDER BY expires LIMIT $2) page
                        WHERE before < $3
                        """.formatted(WHOLE))
                .map(rows -> page(namespace, rows, limit));
    }

    private static Uni<Optional<Property>> one(String namespace, Sql sql, String rest) {
        return sql.entities(
                        PropertyRow.class,
                        "SELECT " + WHOLE + " FROM property WHERE namespace = $1 AND " + rest + " LIMIT 1")
                .map(rows -> rows.stream().findFirst().map(row -> row.toProperty(namespace)));
    }

    private static Page page(String namespace, List<PropertyRow> rows, int limit) {
        return Page.of(
                rows.stream().map(row -> row.toProperty(namespace)).toList(),
                rows.stream().mapToLong(row -> row.size).sum(),
                limit);
    }
}
