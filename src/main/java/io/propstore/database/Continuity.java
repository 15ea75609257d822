package io.propstore.database;

import io.quarkus.logging.Log;
import io.quarkus.runtime.Quarkus;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replica away from a database that lacks commits which it has seen, as after a restore or the promotion of a
 * standby that lagged. Their revisions are given out again there, so its rows, events and cursors in memory would pass
 * for current. It moves the heads past the lost revisions and ends the process instead. A standby is never used either, since its reads may be stale.
 */
@Singleton
public class Continuity {
    /** The version of the users, roles and tokens, which counts like a namespace's revision. */
    public static final String RIGHTS = "/rights";

    private static final String NOTE_START = "SELECT note_server_start()";

    /** The heads as each later server found them, since other replicas may have moved them on in the meantime. */
    private static final String HOLDS_ALL = """
            SELECT FROM server_start known WHERE id = $1 AND NOT EXISTS (
                SELECT FROM server_start later, unnest($2::text[], $3::bigint[]) AS seen(name, revision)
                WHERE later.number > known.number AND coalesce((later.revisions ->> name)::bigint, -1) < revision)
            """;

    /** Fired before the first use of a server that was restarted or has taken over. */
    public record ServerChanged() {}

    private final Map<String, Long> seen = new HashMap<>();
    private final Event<ServerChanged> serverChanged;
    private @Nullable UUID knownStart;
    private boolean broken;
    private String lastRefusal = "";

    Continuity(Event<ServerChanged> serverChanged) {
        this.serverChanged = serverChanged;
    }

    /** Notes a revision that the database must go on holding. */
    public synchronized void saw(String namespace, long revision) {
        seen.merge(namespace, revision, Math::max);
    }

    /** Fails unless a new connection may be used. */
    Future<Void> check(SqlConnection connection) {
        return connection
                .query(NOTE_START)
                .execute()
                .onFailure(this::reportRefusal)
                .compose(rows -> check(connection, rows.iterator().next().getUUID(0)));
    }

    private synchronized Future<Void> check(SqlConnection connection, UUID start) {
        if (broken) {
            return Future.failedFuture("The database has lost commits");
        }
        UUID before = knownStart;
        if (before == null || before.equals(start)) {
            knownStart = start;
            lastRefusal = "";
            return Future.succeededFuture();
        }
        Tuple known = Tuple.of(
                before, seen.keySet().toArray(String[]::new), seen.values().toArray(Long[]::new));
        return connection.preparedQuery(HOLDS_ALL).execute(known).compose(rows -> {
            boolean lost = conclude(before, start, rows.size() > 0);
            if (!lost) {
                return check(connection, start);
            }
            return connection
                    .query(Repairs.SKIP_LOST_REVISIONS)
                    .execute()
                    .onFailure(failure ->
                            Log.error("Could not skip the lost revisions. Run 'propstore restored'", failure))
                    .onComplete(_ -> Quarkus.asyncExit(1))
                    .compose(_ -> check(connection, start));
        });
    }

    /** Of the connections that asked at the same time, the first to answer decides. Only it may get true: commits are lost. */
    private synchronized boolean conclude(UUID before, UUID start, boolean holdsAll) {
        if (broken || !before.equals(knownStart)) {
            return false;
        }
        if (holdsAll) {
            serverChanged.fire(new ServerChanged());
            knownStart = start;
        } else {
            broken = true;
            Log.error(
                    "The database lacks commits that this replica has seen: it was restored, or a standby that lagged "
                            + "was promoted. Stopping. The next start goes on from what the database holds");
        }
        return broken;
    }

    private synchronized void reportRefusal(Throwable failure) {
        if (failure instanceof PgException refusal && !lastRefusal.equals(refusal.getSqlState())) {
            lastRefusal = refusal.getSqlState();
            Log.warnf("The database cannot be used as the primary: %s", refusal.getErrorMessage());
        }
    }
}
