package io.propstore.command.iam;

import io.propstore.access.Accounts;
import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.database.Row;
import io.propstore.database.Sql;
import io.propstore.event.Head;
import io.propstore.event.HeadRepository;
import io.propstore.event.Heads;
import io.propstore.event.LogHolder;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.arc.All;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Creates and deletes namespaces. */
@Singleton
class Namespaces {
    /** No dot or wildcard, which would mean something in an AMQP address. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,62}");

    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(5);
    private static final Duration DRAIN_PAUSE = Duration.ofMillis(100);

    @RegisterForReflection
    record Namespace(String name, long revision) {}

    private final Database database;
    private final Heads heads;
    private final HeadRepository headRows;
    private final Accounts accounts;
    private final List<LogHolder> holders;

    Namespaces(
            Database database, Heads heads, HeadRepository headRows, Accounts accounts, @All List<LogHolder> holders) {
        this.database = database;
        this.heads = heads;
        this.headRows = headRows;
        this.accounts = accounts;
        this.holders = holders;
    }

    Uni<List<Namespace>> list() {
        return database.session(session -> new Sql()
                .rows("SELECT name, revision FROM namespace WHERE NOT deleted ORDER BY name", Namespaces::namespace));
    }

    /** One that takes the name of a deleted one goes on from its revision. */
    Uni<Namespace> create(String name) {
        if (!NAME.matcher(name).matches()) {
            throw ErrorCode.INVALID_PARAMETER.problem("The namespace name " + Problem.quote(name)
                    + " is not 1 to 63 ASCII letters, digits, '_' and '-', starting with a letter or digit.");
        }
        return database.session(session -> new Sql(name).first("""
                        INSERT INTO namespace AS old (name) VALUES ($1)
                        ON CONFLICT (name) DO UPDATE SET deleted = false WHERE old.deleted RETURNING name, revision
                        """, Namespaces::namespace))
                .map(created -> created.orElseThrow(() ->
                        ErrorCode.ALREADY_EXISTS.problem("The namespace " + Problem.quote(name) + " exists already.")))
                .invoke(created -> heads.advance(name, created.revision()));
    }

    /** Its events, runs, kept answers and secrets go with it, so that whoever gets the name next finds nothing. */
    Uni<Void> delete(String name) {
        if (name.equals(Caller.MAIN)) {
            throw ErrorCode.INVALID_PARAMETER.problem("The namespace 'main' always exists.");
        }
        return database.transaction(session -> headRows.lock(name)
                        .call(() -> requireEmpty(name))
                        .call(this::requireDrained)
                        .call(() -> erase(name)))
                .onFailure(failure -> failure instanceof Undelivered)
                .retry()
                .withBackOff(DRAIN_PAUSE, DRAIN_PAUSE)
                .expireIn(DRAIN_PATIENCE.toMillis())
                .onFailure(IllegalStateException.class)
                .transform(failure -> failure.getCause() instanceof Undelivered last ? last : failure)
                .chain(heads::poll);
    }

    private Uni<?> requireEmpty(String name) {
        return new Sql(name)
                .first("SELECT path FROM property WHERE namespace = $1 LIMIT 1", row -> row.text(0))
                .invoke(path -> refuseFor(name, "or its trash bin still holds the property", path))
                .chain(() -> new Sql(name)
                        .first("SELECT pattern FROM field_index WHERE namespace = $1 LIMIT 1", row -> row.text(0)))
                .invoke(pattern -> refuseFor(name, "still has an index on", pattern))
                .chain(() -> accounts.anyUserIn(name))
                .invoke(user -> refuseFor(name, "still has the user", user));
    }

    private static void refuseFor(String name, String relation, Optional<String> content) {
        if (content.isPresent()) {
            throw ErrorCode.INVALID_PARAMETER.problem("Only an empty namespace can be deleted. " + Problem.quote(name)
                    + " " + relation + " " + Problem.quote(content.get()) + ".");
        }
    }

    private Uni<Void> requireDrained(Head head) {
        return Unis.each(
                holders,
                holder -> holder.released(head.namespace()).invoke(released -> {
                    if (released < head.revision() && head.pruned() < head.revision()) {
                        throw new Undelivered();
                    }
                }));
    }

    private static Uni<Integer> erase(String name) {
        return new Sql(name).execute("""
                WITH events AS (DELETE FROM event WHERE namespace = $1),
                    logged AS (DELETE FROM logged_value WHERE namespace = $1),
                    listeners AS (DELETE FROM listener WHERE namespace = $1),
                    paths AS (DELETE FROM listener_path WHERE namespace = $1),
                    queued AS (DELETE FROM run_queue WHERE namespace = $1),
                    runs AS (DELETE FROM run WHERE namespace = $1),
                    chains AS (DELETE FROM run_chain WHERE namespace = $1),
                    answers AS (DELETE FROM idempotency WHERE namespace = $1),
                    secrets AS (DELETE FROM secret WHERE namespace = $1)
                UPDATE namespace SET deleted = true, pruned = revision WHERE name = $1
                """);
    }

    private static Namespace namespace(Row row) {
        return new Namespace(row.text(0), row.number(1));
    }

    private static final class Undelivered extends Problem {
        private static final long serialVersionUID = 1L;

        Undelivered() {
            super(
                    ErrorCode.UNAVAILABLE,
                    "The namespace's last events have not yet reached the broker and the listeners.");
        }
    }
}
