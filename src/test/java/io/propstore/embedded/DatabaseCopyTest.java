package io.propstore.embedded;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.testing.OwnPostgres;
import java.sql.Connection;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class DatabaseCopyTest {
    @Test
    void todaysSchemaIsCopiedAndAnyDamageToTheCopyIsFound() throws Exception {
        try (OwnPostgres source = new OwnPostgres();
                OwnPostgres target = new OwnPostgres();
                Connection from = source.connect();
                Connection to = target.connect()) {
            Flyway.configure().dataSource(source.dataSource()).load().migrate();
            source.execute("SELECT extend_log('main', 25, 10), nextval('run_id')");
            to.createStatement().execute("SET check_function_bodies = off");
            DatabaseCopy copy = new DatabaseCopy(from, to);
            copy.copy();
            copy.compare();

            target.execute("UPDATE namespace SET pruned = 1");
            assertThatThrownBy(copy::compare).hasMessageContaining("the copy of namespace has");
            target.execute("UPDATE namespace SET pruned = 0; DROP INDEX logged_value_by_use");
            assertThatThrownBy(copy::compare).hasMessageContaining("logged_value_by_use");
            source.execute("DROP INDEX logged_value_by_use; SELECT nextval('run_id')");
            assertThatThrownBy(copy::compare).hasMessageContaining("run_id");
        }
    }
}
