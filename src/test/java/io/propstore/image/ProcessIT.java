package io.propstore.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.Certificate;
import io.propstore.testing.EventStream;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.Service;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the native executable does with other means than the JVM: TLS and signals. TLS to the database is in ExternalServersIT. */
class ProcessIT {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int ENDED_BY_SIGTERM = 143;

    @AutoClose
    private final Vertx vertx = Vertx.vertx();

    @Test
    void eventsReachTheBrokerOverTlsAndSigtermEndsWatchesAndStopsQuietly() throws IOException {
        try (OwnBroker broker = new OwnBroker();
                Service service = new Service();
                Amqp amqp = Amqp.admin(broker.port())) {
            Certificate certificate = Certificate.issue(service.folder(), "broker", Certificate.LOOPBACK);
            String url = broker.url()
                    .replace("amqp:", "amqps:")
                    .replace(":" + broker.port(), ":" + terminateTls(certificate, broker.port()));
            Api api = service.env("PROPSTORE_AMQP_URL", url + "?sslrootcert=" + certificate.file())
                    .start()
                    .admin();
            List<?> messages = amqp.receive("propstore.events.main");
            api.request(
                            "PUT",
                            "/api/v3/pipeline:echo",
                            "[event.listen: {key: property.created, path: in}, property.schema.put: {path: out, value: v}]")
                    .ok();
            api.rest("PUT", "in", "v").ok();
            await().until(() -> messages.size() == 3);

            try (EventStream watch = new EventStream(api.base(), Api.ADMIN_TOKEN, "pattern=quiet")) {
                assertThat(service.stop().awaitExit()).isEqualTo(ENDED_BY_SIGTERM);
                assertThat(watch.next().get("detail").asText()).contains("stopping");
            }
            assertThat(service.log()).doesNotContain("WARN", "ERROR", "Exception");
        }
    }

    /** Returns a port that takes TLS and passes the plain bytes on. */
    private int terminateTls(Certificate certificate, int target) {
        NetServerOptions options = new NetServerOptions().setSsl(true);
        options.setKeyCertOptions(new PemKeyCertOptions()
                .setCertPath(certificate.file().toString())
                .setKeyPath(certificate.key().toString()));
        NetClient client = vertx.createNetClient();
        return vertx.createNetServer(options)
                .connectHandler(near -> {
                    near.pause();
                    client.connect(target, LOOPBACK).onSuccess(far -> {
                        near.pipeTo(far);
                        far.pipeTo(near);
                    });
                })
                .listen(0, LOOPBACK)
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }
}
