package io.propstore.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.pipeline.MockService;
import io.propstore.testing.Api;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Postgres15;
import io.propstore.testing.Programs;
import io.propstore.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The service as the manifests run it, and the backup of its database. */
@Tag("long")
class ClusterIT {
    private static final String KEY = "0123456789abcdef".repeat(2);

    @Test
    void theCloudNativePgOverlayRunsAndItsDumpCanBeRestored() throws IOException {
        Overlay overlay = Overlay.of("overlays/cloudnativepg");
        Path tools = Programs.require(Postgres15.PROGRAM).getParent();
        try (MockService mock = new MockService(0);
                Postgres15 postgres = new Postgres15();
                OwnPostgres newer = new OwnPostgres();
                OwnBroker broker = new OwnBroker();
                Service service = new Service().env("PROPSTORE_HTTP_ALLOW", mock.address())) {
            configure(service, overlay, postgres, broker);
            Api api = service.start().admin();
            for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
                api.withToken(null)
                        .get(overlay.container().get(probe).at("/httpGet/path").asText())
                        .ok();
            }
            Contents contents = new Contents(api, mock);
            try (Stream<Path> files = Files.list(service.folder())) {
                assertThat(files)
                        .as("the file system is read-only")
                        .containsExactly(service.folder().resolve("log"));
            }

            String dump = service.folder().resolve("propstore.dump").toString();
            Programs.run(tools + "/pg_dump", "--format=custom", "--file=" + dump, postgres.url());
            service.stop();
            Programs.run(tools + "/pg_restore", "--single-transaction", "--no-owner", "--dbname=" + newer.url(), dump);
            contents.assertIn(service.using(newer).start().admin());
        }
    }

    @Test
    void theTryOutOverlayPutsItsPasswordIntoBothUrls() {
        Map<String, String> secrets =
                Map.of("propstore/admin-token", "t", "propstore/secret-key", KEY, "propstore/password", "p");
        assertThat(Overlay.of("overlays/try").environment(secrets))
                .containsEntry("PROPSTORE_DB_URL", "postgresql://propstore:p@postgres:5432/propstore")
                .containsEntry("PROPSTORE_AMQP_URL", "amqp://propstore:p@rabbitmq:5672");
    }

    /** The pod's environment, but on loopback and with the certificate where this machine has it. */
    private static void configure(Service service, Overlay overlay, Postgres15 postgres, OwnBroker broker) {
        String[] url = postgres.url().split("\\?.*sslrootcert=");
        Map<String, String> environment = overlay.environment(Map.of(
                "propstore/admin-token",
                Api.ADMIN_TOKEN,
                "propstore/secret-key",
                KEY,
                "propstore/amqp-url",
                broker.url(),
                "propstore-db-app/uri",
                url[0]));
        JsonNode mount = overlay.container().at("/volumeMounts/0");
        JsonNode volume = overlay.pod().at("/volumes/0");
        assertThat(volume.get("name")).isEqualTo(mount.get("name"));
        String certificate = mount.get("mountPath").asText() + "/"
                + volume.at("/secret/items/0/path").asText();
        assertThat(environment.put("QUARKUS_HTTP_HOST", "127.0.0.1")).isEqualTo("0.0.0.0");
        List.of("PROPSTORE_ADMIN_TOKEN", "PROPSTORE_AMQP_PORT", "PROPSTORE_CACHE_DIR")
                .forEach(name -> service.env(name, null));
        environment.forEach((name, value) -> service.env(name, value.replace(certificate, url[1])));
    }
}
