package io.propstore.command.transfer;

import io.propstore.access.Caller;
import io.propstore.database.Sql;
import io.propstore.path.PathPattern;
import io.propstore.path.Selection;
import io.smallrye.mutiny.Uni;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** Decides which uuids an import may keep, by nothing but what its caller may read. */
final class Uuids {
    private Uuids() {}

    /**
     * Those that no property of the namespace has. A caller who may read only a part of it gets only those that were
     * last seen there, and so cannot tell an unused uuid from one that belongs to a hidden property.
     */
    static Uni<Set<UUID>> available(UUID[] wanted, String namespace, Caller caller) {
        Selection readable = caller.using("property.get").readable(PathPattern.everything(namespace));
        Sql sql = new Sql(namespace, wanted);
        String lastSeenByCaller =
                readable.isWholeNamespace() ? "TRUE" : """
                (SELECT %s FROM event WHERE namespace = $1 AND uuid = wanted.uuid AND vacated IS NOT NULL
                 ORDER BY revision DESC LIMIT 1)
                """.formatted(readable.condition(sql, "vacated"));
        return sql.rows("""
                        SELECT uuid FROM unnest(CAST($2 AS uuid[])) AS wanted(uuid)
                        WHERE NOT EXISTS (SELECT FROM property WHERE namespace = $1 AND uuid = wanted.uuid) AND %s
                        """.formatted(lastSeenByCaller), row -> row.get(0, UUID.class))
                .map(HashSet::new);
    }
}
