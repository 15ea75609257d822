package io.propstore.pipeline;

import io.propstore.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rows of requests that came with an {@code Idempotency-Key}. */
@ApplicationScoped
class ClaimRepository {
    private static final String ROW = "namespace = $1 AND username = $2 AND key = $3";
    private static final String OWN_ROW = ROW + " AND owner = $4";

    /** One attempt at a request. */
    record Claim(String namespace, String user, String key, UUID owner) {
        private Sql sql(@Nullable Object... more) {
            Sql sql = new Sql(namespace, user, key, owner);
            Arrays.stream(more).forEach(sql::bind);
            return sql;
        }
    }

    /** What the attempts so far have left. Each part is JSON text, and the rights are the user's at that time. */
    record Note(
            @Nullable String checkpoint,
            @Nullable String result,
            @Nullable String failure,
            @Nullable String rights) {
        boolean isAnswer() {
            return result != null || failure != null;
        }
    }

    record Earlier(String fingerprint, Note note) {}

    /** Makes the claim the owner, unless the key has another request, an answer or an owner whose lease holds. */
    Uni<Optional<Note>> take(Claim claim, String fingerprint, Duration lease) {
        return claim.sql(fingerprint, lease.toMillis())
                .first("""
                INSERT INTO idempotency AS earlier (namespace, username, key, owner, fingerprint, created, lease)
                VALUES ($1, $2, $3, $4, $5, clock_ms(), clock_ms() + $6)
                ON CONFLICT (namespace, username, key) DO UPDATE SET owner = $4, lease = excluded.lease
                WHERE earlier.fingerprint = $5 AND earlier.result IS NULL AND earlier.failure IS NULL
                    AND earlier.lease < clock_ms()
                RETURNING checkpoint, rights
                """, row -> new Note(row.nullable(0, String.class), null, null, row.nullable(1, String.class)));
    }

    Uni<Optional<Earlier>> earlier(Claim claim) {
        return new Sql(claim.namespace(), claim.user(), claim.key())
                .first(
                        "SELECT fingerprint, result, failure, rights FROM idempotency WHERE " + ROW,
                        row -> new Earlier(
                                row.text(0),
                                new Note(
                                        null,
                                        row.nullable(1, String.class),
                                        row.nullable(2, String.class),
                                        row.nullable(3, String.class))));
    }

    /** Answers false if the claim is no longer the owner. */
    Uni<Boolean> note(Claim claim, Note note) {
        return claim.sql(note.checkpoint(), note.result(), note.failure(), note.rights())
                .execute("UPDATE idempotency SET checkpoint = $5, result = $6, failure = $7, rights = $8 WHERE "
                        + OWN_ROW)
                .map(count -> count > 0);
    }

    Uni<Integer> renew(Claim claim, Duration lease) {
        return claim.sql(lease.toMillis()).execute("UPDATE idempotency SET lease = clock_ms() + $5 WHERE " + OWN_ROW);
    }

    /** Frees the key if the request has left nothing, and else lets a repeat go on at once. */
    Uni<Integer> release(Claim claim) {
        return claim.sql()
                .execute("DELETE FROM idempotency WHERE " + OWN_ROW
                        + " AND num_nonnulls(checkpoint, result, failure) = 0")
                .chain(() -> renew(claim, Duration.ZERO));
    }

    Uni<Integer> deleteOlderThan(Duration age, int limit) {
        return new Sql(age.toMillis(), limit).execute("""
                DELETE FROM idempotency WHERE (namespace, username, key) IN (
                    SELECT namespace, username, key FROM idempotency WHERE created < now_ms() - $1
                    ORDER BY created LIMIT $2 FOR UPDATE SKIP LOCKED)
                """);
    }
}
