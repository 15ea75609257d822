package io.propstore.property.query;

import com.google.common.base.Ascii;
import io.propstore.access.Caller;
import io.propstore.concurrent.Spool;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs a statement in the current transaction, and leaves that as it found it. */
@Singleton
class QueryRepository {
    private static final long PAGE_BYTES = 256 << 10;

    /** Without statistics on fields, the planner would join by parsing every pair of values. */
    private static final String SETTINGS = """
            SELECT current_setting('transaction_read_only') = 'on', set_config('enable_nestloop', 'off', true),
                   set_config('cursor_tuple_fraction', '1', true), set_config('TimeZone', 'UTC', true)""";

    /** The classes of SQLSTATE that put the blame on the query. */
    private static final List<String> FAULTS = List.of("0A", "20", "21", "22", "42");

    private record Page(Buffer rows, boolean more) {}

    private final FieldIndexRepository indexes;
    private final QueryLimits limits;

    QueryRepository(FieldIndexRepository indexes, QueryLimits limits) {
        this.indexes = indexes;
        this.limits = limits;
    }

    /** Appends pieces of rows that are separated by commas. Going back to the savepoint closes the cursor too. */
    Uni<Void> run(Statement statement, Caller caller, Spool answer) {
        return new Sql()
                .execute("SAVEPOINT query")
                .chain(() -> new Sql()
                        .rows(
                                SETTINGS,
                                row -> row.get(0, Boolean.class) ? limits.queryTime() : limits.queryTimeWriting())
                        .chain(time -> runWithin(time.get(0), statement, caller, answer))
                        .eventually(() -> Sql.script("ROLLBACK TO query; RELEASE query")));
    }

    private Uni<Void> runWithin(Duration time, Statement statement, Caller caller, Spool answer) {
        long deadline = System.nanoTime() + time.toNanos();
        Uni<List<FieldIndex>> known =
                statement.lookups().isEmpty() ? Unis.of(List.of()) : indexes.list(statement.namespace());
        return known.call(() -> restrain(deadline, time))
                .chain(found -> {
                    Sql sql = new Sql();
                    return sql.execute("DECLARE answer NO SCROLL CURSOR FOR " + statement.sql(sql, caller, found));
                })
                .chain(() -> Unis.repeat(() -> restrain(deadline, time).chain(() -> fetch(answer))))
                .onFailure()
                .transform(failure -> Database.serverError(failure)
                        .flatMap(error -> explain(error, time))
                        .map(Throwable.class::cast)
                        .orElse(failure));
    }

    private static Uni<Integer> restrain(long deadline, Duration time) {
        long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
        if (left <= 0) {
            throw tooSlow(time);
        }
        return new Sql(Long.toString(left))
                .execute(
                        "SELECT set_config('statement_timeout', $1, true), set_config('transaction_read_only', 'on', true)");
    }

    private Uni<Boolean> fetch(Spool answer) {
        long maxResult = limits.queryResult().asLongValue();
        return new Sql(PAGE_BYTES, limits.queryRow().asLongValue())
                .rows(
                        "SELECT * FROM next_rows('answer', $1, $2)",
                        row -> new Page(row.get(0, Buffer.class), row.get(1, Boolean.class)))
                .chain(pages -> {
                    Page page = pages.get(0);
                    if (answer.size() + page.rows().length() > maxResult) {
                        throw ErrorCode.TOO_LARGE.problem(
                                "The result may have " + maxResult + " bytes. Use LIMIT and OFFSET.");
                    }
                    return (page.rows().length() == 0
                                    ? Unis.done()
                                    : answer.append(page.rows().getBytes()))
                            .replaceWith(page.more());
                });
    }

    private static Optional<Problem> explain(SQLException error, Duration time) {
        String state = error.getSQLState();
        String message = Ascii.truncate(
                String.valueOf(error.getMessage()).replaceAll("^ERROR: | \\(\\w{5}\\)$", ""), 300, "...");
        if (state.equals("57014")) {
            return Optional.of(tooSlow(time));
        }
        // The driver answers a mismatch of types by trying again, and reports only that the transaction had failed.
        if (state.equals("25P02")) {
            return Optional.of(
                    Query.invalid(
                            "The query's types do not fit: a condition must be true or false, the branches of"
                                    + " CASE and coalesce must agree, and a constant may need a cast, as in to_json('a'::text)."));
        }
        // A value beyond a gigabyte is reported as an internal error.
        if (state.startsWith("54") || state.equals("53200") || message.contains("memory alloc")) {
            return Optional.of(ErrorCode.TOO_LARGE.problem("The query makes too much data: " + message + "."));
        }
        String cure = state.equals("42883")
                ? " Add a cast, as in value::jsonb ? 'a' or (value::json ->> 'n')::numeric > 1."
                : "";
        return FAULTS.stream().anyMatch(state::startsWith)
                ? Optional.of(Query.invalid("The query failed: " + message + "." + cure))
                : Optional.empty();
    }

    private static Problem tooSlow(Duration time) {
        return ErrorCode.TOO_LARGE.problem("The query did not finish within " + time.toSeconds()
                + " s. Narrow its patterns, or add an index with property.index.put.");
    }
}
