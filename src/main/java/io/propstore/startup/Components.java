package io.propstore.startup;

import static io.propstore.startup.StartupSettings.ADMIN_TOKEN;
import static io.propstore.startup.StartupSettings.AMQP_URL;
import static io.propstore.startup.StartupSettings.DB_URL;

import com.google.common.io.Closer;
import io.propstore.embedded.BrokerSettings;
import io.propstore.embedded.BrokerSupervisor;
import io.propstore.embedded.BrokerUsers;
import io.propstore.embedded.DataFolder;
import io.propstore.embedded.EmbeddedBroker;
import io.propstore.embedded.EmbeddedPostgres;
import io.propstore.embedded.Passwords;
import io.propstore.embedded.Ports;
import io.quarkus.runtime.ImageMode;
import io.quarkus.runtime.LaunchMode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The token, database and broker of one run: each is the user's if given, and otherwise made in the data folder. */
final class Components implements Closeable {
    /** A constant to the native image's analysis, which therefore never reaches the embedded servers. */
    static final boolean NATIVE = ImageMode.current().isNativeImage();

    private static final int SHORTEST_KEY = 32;
    private static final String TOKEN_FILE = "admin-token";

    private final StartupSettings settings;
    private final Closer started = Closer.create();
    private final Map<String, String> properties = new HashMap<>();
    private final Map<String, String> summary = new LinkedHashMap<>();
    private final Map<String, BooleanSupplier> faults = new LinkedHashMap<>();
    private @Nullable DataFolder folder;
    private @Nullable BrokerSettings embeddedBroker;

    Components(StartupSettings settings) {
        this.settings = settings;
    }

    /** Settles everything and brings up the database. What can be refused at once is refused before that. */
    void prepare() throws IOException {
        Optional<ServerUrl> database = settings.verbatim(DB_URL).map(ServerUrl::database);
        Optional<ServerUrl> broker = settings.verbatim(AMQP_URL).map(ServerUrl::broker);
        if (database.isEmpty() || broker.isEmpty()) {
            if (NATIVE) {
                throw new Refusal("the native build has no embedded servers. "
                        + "Set both PROPSTORE_DB_URL and PROPSTORE_AMQP_URL");
            }
            // A second process usually wants the first one's ports too, but the folder is the cause to name.
            folder();
        }
        if (LaunchMode.current() == LaunchMode.NORMAL) {
            // For 0 it is chosen here, since the port that Quarkus would choose is not told to the start's summary.
            properties.put(StartupSettings.HTTP_PORT, Integer.toString(settings.freeHttpPort()));
        }
        String token = adminToken();
        properties.put(ADMIN_TOKEN, token);
        secretKey(database.isEmpty()).ifPresent(key -> properties.put(StartupSettings.SECRET_KEY, key));
        properties.put(
                AMQP_URL, broker.isPresent() ? settings.verbatim(AMQP_URL).orElseThrow() : planBroker(token));
        broker.ifPresent(url -> summary.put("Broker", url.toString()));
        database.ifPresent(url -> summary.put("Database", url.toString()));
        Datasource datasource = datasource(database);
        datasource.prepare();
        properties.putAll(datasource.properties());
    }

    /** In place of {@link #prepare}, for a database that was restored by other means than a backup folder. */
    void skipLostRevisions() throws IOException {
        Optional<ServerUrl> database = settings.verbatim(DB_URL).map(ServerUrl::database);
        if (database.isEmpty()
                && (NATIVE || Files.notExists(settings.dataFolder().resolve(EmbeddedPostgres.FOLDER)))) {
            throw new Refusal("no database is given. Set PROPSTORE_DB_URL or PROPSTORE_DATA_DIR as for the service");
        }
        datasource(database).skipLostRevisions();
    }

    /** What keeps the embedded servers from working just now. */
    List<String> faults() {
        return faults.entrySet().stream()
                .filter(fault -> fault.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Apart from {@link #prepare}, because Artemis must not run before logging is configured. */
    void startBroker(BrokerUsers users) throws IOException {
        BrokerSettings broker = embeddedBroker;
        if (!NATIVE && broker != null) {
            BrokerSupervisor supervisor = started.register(BrokerSupervisor.start(folder(), broker, users));
            faults.put("the broker has stopped", () -> !supervisor.isRunning());
            watchDisk(EmbeddedBroker.FOLDER);
        }
    }

    Map<String, String> properties() {
        return properties;
    }

    /** Where each component is, by its name. Holds no secret. */
    Map<String, String> summary() {
        return summary;
    }

    @Override
    public void close() throws IOException {
        started.close();
    }

    private String adminToken() throws IOException {
        Optional<String> given = settings.verbatim(ADMIN_TOKEN);
        summary.put("Token", given.isPresent() ? "from PROPSTORE_ADMIN_TOKEN" : "in " + folder().resolve(TOKEN_FILE));
        return given.isPresent() ? given.get() : folder().secret(TOKEN_FILE);
    }

    /** None is made up for an external database, since its replicas must all have the same. */
    private Optional<String> secretKey(boolean embeddedDatabase) throws IOException {
        Optional<String> given = settings.verbatim(StartupSettings.SECRET_KEY);
        if (given.filter(key -> key.length() < SHORTEST_KEY).isPresent()) {
            throw new Refusal("PROPSTORE_SECRET_KEY must have at least " + SHORTEST_KEY
                    + " characters. 'openssl rand -hex 32' makes one");
        }
        return given.isEmpty() && embeddedDatabase ? Optional.of(folder().secret("secret-key")) : given;
    }

    private String planBroker(String token) {
        int port = settings.freePort(Ports.LOOPBACK, "propstore.amqp.port");
        embeddedBroker = new BrokerSettings(port, Passwords.generate(), token, settings.backlogBytes());
        summary.put("Broker", "amqp://" + Ports.LOOPBACK + ":" + port + " (embedded; log in as admin with the token)");
        return embeddedBroker.url();
    }

    private Datasource datasource(Optional<ServerUrl> external) throws IOException {
        return NATIVE || external.isPresent() ? new Datasource(external.orElseThrow()) : startPostgres();
    }

    private Datasource startPostgres() throws IOException {
        int port = settings.freePort(Ports.LOOPBACK, "propstore.db.port");
        EmbeddedPostgres postgres = started.register(EmbeddedPostgres.start(folder(), settings.cacheFolder(), port));
        summary.put("Database", "embedded, in " + folder().resolve(EmbeddedPostgres.FOLDER));
        watchDisk(EmbeddedPostgres.FOLDER);
        Datasource datasource = new Datasource(ServerUrl.database(postgres.url()));
        if (postgres.isRestored()) {
            datasource.skipLostRevisions();
            postgres.forgetRestore();
        }
        return datasource;
    }

    private void watchDisk(String subfolder) throws IOException {
        DataFolder data = folder();
        faults.put(
                "less than %d MiB are free for the folder '%s'".formatted(DataFolder.RESERVE_BYTES >> 20, subfolder),
                () -> data.isFull(subfolder));
    }

    private DataFolder folder() throws IOException {
        if (folder == null) {
            folder = started.register(DataFolder.lock(settings.dataFolder()));
        }
        return folder;
    }
}
