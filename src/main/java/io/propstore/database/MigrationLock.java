package io.propstore.database;

import io.quarkus.flyway.FlywayConfigurationCustomizer;
import jakarta.inject.Singleton;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;

/**
 * One replica applies all pending migrations in one transaction, and the others wait for as long as that takes. By
 * Flyway's defaults they would take turns, and give up after 50 s.
 *
 * <p>The lock belongs to the session. With Flyway's default, a lock for one transaction, it would write the migrations'
 * records on a second connection, and a crash between the two commits would leave them applied but not recorded.
 */
@Singleton
class MigrationLock implements FlywayConfigurationCustomizer {
    @Override
    public void customize(FluentConfiguration configuration) {
        configuration.group(true).lockRetryCount(-1);
        configuration
                .getConfigurationExtension(PostgreSQLConfigurationExtension.class)
                .setTransactionalLock(false);
    }
}
