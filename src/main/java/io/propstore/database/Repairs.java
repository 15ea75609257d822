package io.propstore.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** What is done to a database before its migrations run. It may therefore have any version of the schema. */
public final class Repairs {
    static final String SKIP_LOST_REVISIONS = "SELECT skip_lost_revisions()";

    /**
     * Release 0.1.0 committed its seven migrations together, and then their records. If it was killed in between, the
     * last migration's table exists without a record.
     */
    private static final String RECORD_FIRST_RELEASE = """
            DO $$
            BEGIN
                IF to_regclass(quote_ident(current_schema()) || '.server_start') IS NOT NULL THEN
                    INSERT INTO flyway_schema_history
                        (installed_rank, version, description, type, script, installed_by, execution_time, success)
                    SELECT coalesce(max(installed_rank), 0) + 1, '7', 'Release 0.1.0', 'BASELINE', 'Release 0.1.0', user, 0, true
                    FROM flyway_schema_history HAVING count(*) FILTER (WHERE version = '7') = 0
                    ON CONFLICT DO NOTHING;
                END IF;
            END $$
            """;

    private Repairs() {}

    public static void recordInterruptedMigrations(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(RECORD_FIRST_RELEASE);
        }
    }

    /**
     * Moves every namespace of a restored database past the revisions that it has lost. In an older schema, the migration
     * that adds the function does so. Returns false if Propstore has never used this database.
     */
    public static boolean skipLostRevisions(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery(
                        "SELECT to_regclass('log_segment') IS NOT NULL, to_regproc('skip_lost_revisions') IS NOT NULL")) {
            found.next();
            if (!found.getBoolean(1)) {
                return false;
            }
            statement.execute(
                    found.getBoolean(2) ? SKIP_LOST_REVISIONS : "CREATE TABLE IF NOT EXISTS pending_restore ()");
            return true;
        }
    }
}
