package io.propstore.startup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.propstore.database.Repairs;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** Tells the JDBC driver, which migrates, and the reactive client what a URL means to psql, each in its own words. */
final class Datasource {
    private static final int OLDEST_VERSION = 15;
    private static final String PREFIX = "quarkus.datasource.";
    private static final String REACTIVE = PREFIX + "reactive.";
    private static final List<String> OPTIONS = List.of("sslmode", "sslrootcert", "application_name", "options");
    private static final List<String> SSL_MODES =
            List.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");

    private final ServerUrl url;
    private final String sslMode;
    private final String rootCertificate;

    Datasource(ServerUrl url) {
        this.url = url;
        this.rootCertificate = url.options().getOrDefault("sslrootcert", "");
        String mode = url.options().getOrDefault("sslmode", "prefer");
        this.sslMode = mode.equals("require") && !rootCertificate.isEmpty() ? "verify-ca" : mode;
        if (url.user().isEmpty() || url.path().isEmpty()) {
            throw new Refusal("PROPSTORE_DB_URL must name a user and a database, "
                    + "as in postgresql://user:password@host:port/database");
        }
        url.options().keySet().forEach(option -> requireOneOf(OPTIONS, option, "option"));
        requireOneOf(SSL_MODES, sslMode, "sslmode");
        if (verifies() && rootCertificate.isEmpty()) {
            throw new Refusal("sslmode=" + sslMode + " in PROPSTORE_DB_URL needs sslrootcert, the path of a PEM file");
        }
    }

    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        properties.put(PREFIX + "username", url.user());
        properties.put(PREFIX + "password", url.password());
        properties.put(PREFIX + "jdbc.url", jdbcUrl());
        properties.put(REACTIVE + "url", address());
        url.options().forEach((name, value) -> {
            if (!name.startsWith("ssl")) {
                properties.put(REACTIVE + "additional-properties." + name, value);
            }
        });
        properties.put(REACTIVE + "postgresql.ssl-mode", sslMode);
        properties.put(REACTIVE + "trust-all", Boolean.toString(!verifies()));
        if (verifies()) {
            properties.put(REACTIVE + "trust-certificate-pem", "true");
            properties.put(REACTIVE + "trust-certificate-pem.certs", rootCertificate);
        }
        if (sslMode.equals("verify-full")) {
            properties.put(REACTIVE + "hostname-verification-algorithm", "HTTPS");
        }
        return properties;
    }

    /** Checks the server and readies the database for its migrations. */
    void prepare() {
        try (Connection connection = connect()) {
            Repairs.recordInterruptedMigrations(connection);
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    void skipLostRevisions() {
        try (Connection connection = connect()) {
            if (!Repairs.skipLostRevisions(connection)) {
                throw new Refusal(url + " holds no data of Propstore. Restore it first");
            }
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** A wrong address, password or server becomes one line here, instead of the migration's stack trace. */
    private Connection connect() throws SQLException {
        Properties login = new Properties();
        login.setProperty("user", url.user());
        login.setProperty("password", url.password());
        login.setProperty("loginTimeout", "20");
        Connection connection;
        try {
            connection = new Driver().connect(jdbcUrl(), login);
        } catch (SQLException e) {
            throw new Refusal("no connection to the database " + url + ": " + e.getMessage());
        }
        try {
            requireUsable(connection);
            return connection;
        } catch (SQLException | Refusal e) {
            connection.close();
            throw e;
        }
    }

    private void requireUsable(Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            throw new Refusal(url + " is PostgreSQL " + version + ", and " + OLDEST_VERSION + " or newer is needed");
        }
        PGConnection server = connection.unwrap(PGConnection.class);
        // A pooler makes up the process id at the login, since it may hand each statement to another process.
        try (Statement statement = connection.createStatement();
                ResultSet process = statement.executeQuery("SELECT pg_backend_pid()")) {
            if (process.next() && process.getInt(1) != server.getBackendPID()) {
                throw new Refusal(
                        url + " is a connection pooler such as PgBouncer. Propstore has a pool of its own, whose "
                                + "sessions hold settings and locks. PROPSTORE_DB_URL must lead straight to PostgreSQL");
            }
        }
        String encoding = server.getParameterStatus("server_encoding");
        if (!"UTF8".equals(encoding)) {
            throw new Refusal(url + " has the encoding " + encoding + ". Create the database with ENCODING 'UTF8'");
        }
        if ("on".equals(server.getParameterStatus("in_hot_standby"))) {
            throw new Refusal(url + " is a standby. PROPSTORE_DB_URL must lead to the primary");
        }
    }

    private Refusal failed(SQLException failure) {
        return new Refusal("the database " + url + " failed: " + failure.getMessage());
    }

    private boolean verifies() {
        return sslMode.startsWith("verify");
    }

    private String jdbcUrl() {
        Map<String, String> options = new TreeMap<>();
        url.options().forEach((name, value) -> options.put(name.replace("application_name", "ApplicationName"), value));
        options.put("sslmode", sslMode);
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + encode(option.getValue()))
                .collect(joining("&", "jdbc:" + address() + "?", ""));
    }

    private String address() {
        return "postgresql://" + url.host() + ":" + url.port() + "/" + encode(url.path());
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static void requireOneOf(List<String> known, String given, String what) {
        if (!known.contains(given)) {
            throw new Refusal("PROPSTORE_DB_URL has the unknown " + what + " '" + given + "'. Known: "
                    + String.join(", ", known));
        }
    }
}
