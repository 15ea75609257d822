package io.propstore.event;

import io.propstore.concurrent.Unis;
import io.propstore.database.Sql;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.stream.Collectors;

/** The head rows. */
@ApplicationScoped
public class HeadRepository implements PanacheRepositoryBase<NamespaceRow, String> {
    private final EventSettings settings;

    HeadRepository(EventSettings settings) {
        this.settings = settings;
    }

    public static Problem unknown(String namespace) {
        return ErrorCode.NOT_FOUND.problem("There is no namespace " + Problem.quote(namespace) + ".");
    }

    public Uni<Head> read(String namespace) {
        return select(
                namespace,
                "SELECT revision, log_bytes, log_capacity, pruned, gaps, now_ms() FROM namespace WHERE name = $1 AND NOT deleted");
    }

    /** Waits for the head and holds it to the end of the transaction, whose time is from then on this moment. */
    public Uni<Head> lock(String namespace) {
        return select(namespace, """
                WITH locked AS (
                    SELECT revision, log_bytes, log_capacity, pruned, gaps FROM namespace
                    WHERE name = $1 AND NOT deleted FOR NO KEY UPDATE)
                SELECT *, set_config('propstore.now', clock_ms()::text, true)::bigint FROM locked
                """);
    }

    /** Makes sure that the log has a partition for the head's revision. */
    public Uni<Head> makeRoom(Head head) {
        if (head.revision() <= head.logCapacity()) {
            return Unis.of(head);
        }
        return new Sql(head.namespace(), head.revision(), settings.segment())
                .rows("SELECT extend_log($1, $2, $3)", row -> row.number(0))
                .map(capacity -> head.withCapacity(capacity.get(0)));
    }

    /** A statement that moves the head and returns a row, unless someone else has moved it first. */
    public String advance(Sql sql, Head from, Head to) {
        return "UPDATE namespace SET revision = " + sql.bind(to.revision()) + ", log_bytes = " + sql.bind(to.logBytes())
                + " WHERE name = " + sql.bind(from.namespace()) + " AND revision = " + sql.bind(from.revision())
                + " AND NOT deleted RETURNING 1";
    }

    Uni<Map<String, Long>> revisions() {
        return list("deleted = false")
                .map(rows -> rows.stream().collect(Collectors.toMap(row -> row.name, row -> row.revision)));
    }

    private static Uni<Head> select(String namespace, String statement) {
        return new Sql(namespace)
                .first(
                        statement,
                        row -> new Head(
                                namespace,
                                row.number(0),
                                row.number(1),
                                row.number(2),
                                row.number(3),
                                row.number(5),
                                Gap.listOf(row.get(4, Long[].class))))
                .map(head -> head.orElseThrow(() -> unknown(namespace)));
    }
}
