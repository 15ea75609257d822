package io.propstore.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;

/**
 * Copies a database into an empty one and compares the two, because the embedded programs include no pg_dump. It works
 * from the catalog, so it does not matter which migrations were applied or which tables were made at run time.
 */
final class DatabaseCopy {
    /** For both connections: no timeout of the user's ends a long statement, and every name is printed in full. */
    static final String OPTIONS = "-c statement_timeout=0 -c transaction_timeout=0 -c idle_session_timeout=0 "
            + "-c idle_in_transaction_session_timeout=0 -c check_function_bodies=off -c search_path=";

    private static final String TABLES =
            "SELECT oid::regclass::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'";

    /** Everything in a schema that is not PostgreSQL's own, whether this class can copy it or not. */
    private static final String OBJECTS = """
            SELECT pg_describe_object(classid, objid, 0) FROM pg_depend
            WHERE refclassid = 'pg_namespace'::regclass AND objid >= 16384
            """;

    private static final String CHECKSUM =
            "SELECT count(*) || ' rows, checksum ' || coalesce(sum(hashtextextended(ROW(t.*)::text, 0)), 0) FROM %s t";

    private record Definition(boolean beforeRows, String statement) {}

    private final Connection source;
    private final Connection target;

    DatabaseCopy(Connection source, Connection target) {
        this.source = source;
        this.target = target;
    }

    void copy() throws IOException, SQLException {
        List<Definition> definitions = definitions(source);
        define(definitions, true);
        Set<String> missing = Sets.difference(texts(source, OBJECTS), texts(target, OBJECTS));
        if (!missing.isEmpty()) {
            throw new IOException("the database holds what Propstore did not create and cannot convert: "
                    + String.join(", ", missing) + ". Start the previous release and drop that");
        }
        for (String table : texts(source, TABLES)) {
            copyRows(table);
        }
        define(definitions, false);
    }

    /** Fails unless the target has the source's definitions, sequence values and rows. */
    void compare() throws IOException, SQLException {
        Set<Definition> different =
                Sets.symmetricDifference(Set.copyOf(definitions(source)), Set.copyOf(definitions(target)));
        if (!different.isEmpty()) {
            throw new IOException(
                    "the copy differs in: " + different.iterator().next().statement());
        }
        for (String table : texts(source, TABLES)) {
            Set<String> expected = texts(source, CHECKSUM.formatted(table));
            Set<String> found = texts(target, CHECKSUM.formatted(table));
            if (!found.equals(expected)) {
                throw new IOException("the copy of " + table + " has " + found + " instead of " + expected);
            }
        }
    }

    private void define(List<Definition> definitions, boolean beforeRows) throws SQLException {
        for (Definition definition : definitions) {
            if (definition.beforeRows() == beforeRows) {
                execute(definition.statement());
            }
        }
    }

    /** Rows that follow a TRUNCATE in the same transaction need no WAL, and no vacuum later. */
    private void copyRows(String table) throws SQLException {
        execute("BEGIN; TRUNCATE " + table);
        CopyOut rows =
                source.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY " + table + " TO STDOUT (FORMAT binary)");
        CopyIn copy = target.unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + table + " FROM STDIN (FORMAT binary, FREEZE)");
        for (byte[] row = rows.readFromCopy(); row != null; row = rows.readFromCopy()) {
            copy.writeToCopy(row, 0, row.length);
        }
        copy.endCopy();
        execute("COMMIT");
    }

    private void execute(String text) throws SQLException {
        try (Statement statement = target.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(text);
        }
    }

    private static List<Definition> definitions(Connection connection) throws IOException, SQLException {
        String query =
                Resources.toString(Resources.getResource(DatabaseCopy.class, "/embedded/describe-database.sql"), UTF_8);
        List<Definition> definitions = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                definitions.add(new Definition(rows.getBoolean(1), rows.getString(2)));
            }
        }
        return definitions;
    }

    private static Set<String> texts(Connection connection, String query) throws SQLException {
        Set<String> texts = new TreeSet<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
        }
        return texts;
    }
}
