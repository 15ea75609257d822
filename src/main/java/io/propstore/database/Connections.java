package io.propstore.database;

import io.quarkus.arc.Unremovable;
import io.quarkus.reactive.pg.client.PgPoolCreator;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Makes the pool. The client would wait for good on a connection that was lost without a word, and a fixed timeout would
 * end honest long statements. So when an answer is overdue, the server is asked over a new connection whether it is
 * still working on it.
 */
@Singleton
@Unremovable
class Connections implements PgPoolCreator {
    private static final String TOO_MANY_CONNECTIONS = "53300";

    /** Longer statements are parsed and planned each time. The client's default is shorter than the one that stores changes. */
    private static final int LONGEST_PREPARED = 8192;

    /**
     * Any other value flushes locally, and is the operator's choice about standbys. It is set in any case, since a session
     * otherwise follows the server's default when that is reloaded.
     */
    private static final String FLUSH_COMMITS =
            "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)";

    /**
     * Also ends the sessions of stalled replicas that block it. Those that stopped in the middle of a statement count as
     * active, so {@code idle_in_transaction_session_timeout} never ends them.
     */
    private static final String IS_WORKING = """
            SELECT EXISTS (
                    SELECT FROM pg_stat_activity
                    WHERE pid = $1 AND state NOT LIKE 'idle%' AND wait_event_type IS DISTINCT FROM 'Client'),
                (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
                    WHERE pid = ANY (pg_blocking_pids($1)) AND state = 'active' AND wait_event_type = 'Client'
                        AND usename = current_user AND application_name = current_setting('application_name')
                        AND state_change < now() - current_setting('idle_in_transaction_session_timeout')::interval)
            """;

    private final Set<Line> lines = ConcurrentHashMap.newKeySet();
    private final DatabaseLimits limits;
    private final Continuity continuity;

    Connections(DatabaseLimits limits, Continuity continuity) {
        this.limits = limits;
        this.continuity = continuity;
    }

    @Override
    public Pool create(Input input) {
        int patience = Math.toIntExact(limits.databaseSilence().toMillis());
        PgConnectOptions options =
                new PgConnectOptions(input.pgConnectOptionsList().get(0));
        options.setConnectTimeout(patience).setReadIdleTimeout(patience).setIdleTimeoutUnit(TimeUnit.MILLISECONDS);
        options.setPreparedStatementCacheSqlLimit(LONGEST_PREPARED);
        return PgBuilder.pool()
                .using(input.vertx())
                .with(input.poolOptions())
                .connectingTo(options)
                .withConnectHandler(connection -> prepare(connection, input.vertx(), options))
                .build();
    }

    /** Closing the connection here hands it to the pool. */
    private void prepare(SqlConnection connection, Vertx vertx, PgConnectOptions options) {
        int process = PgConnection.cast(connection).processId();
        Line line = Line.watch(connection, limits.databaseSilence(), () -> isWorking(process, vertx, options), lines);
        connection
                .query(FLUSH_COMMITS)
                .execute()
                .compose(done -> continuity.check(connection))
                .onComplete(done -> connection.close(), failure -> line.hangUp());
    }

    private static Future<Boolean> isWorking(int process, Vertx vertx, PgConnectOptions options) {
        return PgConnection.connect(vertx, options)
                .compose(probe -> probe.preparedQuery(IS_WORKING)
                        .execute(Tuple.of(process))
                        .andThen(done -> probe.close()))
                .map(rows -> rows.iterator().next().getBoolean(0))
                .otherwise(failure ->
                        failure instanceof PgException refusal && TOO_MANY_CONNECTIONS.equals(refusal.getSqlState()));
    }
}
