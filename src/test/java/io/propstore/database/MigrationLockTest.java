package io.propstore.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.testing.OwnPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class MigrationLockTest {
    /** Ends the session that records a version, as a kill of the service would: at once, or when it commits. */
    private static final String CRASH = """
            CREATE OR REPLACE FUNCTION crash() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(10); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER crash AFTER INSERT ON flyway_schema_history INITIALLY %s
                FOR EACH ROW WHEN (NEW.version = '%s') EXECUTE FUNCTION crash()
            """;

    @AutoClose
    private final OwnPostgres postgres = new OwnPostgres();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrashAtAnyStepOfAFirstStartOrAnUpgradeLeavesTheSchemaAsItWas(boolean upgrade) throws SQLException {
        (upgrade ? configuration().target("7") : configuration().locations("none"))
                .load()
                .migrate();
        String before = schema();
        Flyway flyway = configuration().load();
        MigrationInfo[] pending = flyway.info().pending();
        assertThat(pending).isNotEmpty();

        for (MigrationInfo migration : pending) {
            crash(flyway, "IMMEDIATE", migration);
            assertThat(schema()).as("after %s", migration.getScript()).isEqualTo(before);
        }
        crash(flyway, "DEFERRED", pending[0]);
        assertThat(schema()).as("at the commit").isEqualTo(before);

        assertThat(flyway.migrate().migrationsExecuted).isEqualTo(pending.length);
    }

    private void crash(Flyway flyway, String moment, MigrationInfo migration) throws SQLException {
        postgres.execute(CRASH.formatted(moment, migration.getVersion()));
        assertThatThrownBy(flyway::migrate).isInstanceOf(FlywayException.class);
        postgres.execute("DROP FUNCTION crash CASCADE");
    }

    private FluentConfiguration configuration() {
        FluentConfiguration configuration = Flyway.configure().dataSource(postgres.dataSource());
        new MigrationLock().customize(configuration);
        return configuration;
    }

    private String schema() throws SQLException {
        try (Connection connection = postgres.connect();
                ResultSet row = connection.createStatement().executeQuery("""
                        SELECT (SELECT count(*) FROM pg_attribute) || ' columns, ' || (SELECT count(*) FROM pg_proc)
                            || ' functions, ' || (SELECT count(*) FROM flyway_schema_history) || ' records'
                        """)) {
            row.next();
            return row.getString(1);
        }
    }
}
