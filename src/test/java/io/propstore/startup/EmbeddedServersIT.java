package io.propstore.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.Programs;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import io.vertx.amqp.AmqpReceiverOptions;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Tag("jvm")
@Tag("long")
class EmbeddedServersIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @AutoClose
    private final Service service = new Service();

    @Test
    void aFirstStartSaysLittleAndPutsEverythingBehindPasswords() throws IOException {
        int dbPort = Scratch.port();
        service.env("PROPSTORE_ADMIN_TOKEN", null).env("PROPSTORE_DB_URL", "");
        service.env("PROPSTORE_DB_PORT", Integer.toString(dbPort)).start();
        Path file = service.data().resolve("admin-token");
        String token = Files.readString(file);

        await().untilAsserted(() -> assertThat(service.log()).contains(file.toString()));
        assertThat(service.log()).contains(":" + service.port() + "/api/v3", ":" + service.amqpPort());
        assertThat(service.log()).doesNotContain(token).hasLineCount(6);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        String jdbc = "jdbc:postgresql://127.0.0.1:" + dbPort + "/propstore";
        assertThatThrownBy(() -> DriverManager.getConnection(jdbc, "propstore", "wrong"))
                .hasMessageContaining("password authentication failed");
        assertThatThrownBy(() -> DriverManager.getConnection(jdbc, "postgres", ""))
                .hasMessageContaining("pg_hba.conf");
        assertThatThrownBy(() -> Amqp.admin(service.amqpPort())).hasStackTraceContaining("Sasl");

        service.restart();
        assertThat(file).hasContent(token);
        new Amqp(service.amqpPort(), "admin", token).close();
    }

    @Test
    void killingTheServiceEndsItsDatabaseAndLosesNothing() throws IOException {
        write(service.start().admin());
        String address = "propstore.events.kept";
        AmqpReceiverOptions durable = new AmqpReceiverOptions().setDurable(true).setLinkName("kept");
        try (Amqp amqp = Amqp.admin(service.amqpPort())) {
            amqp.receive(address, durable);
        }
        try (Amqp amqp = Amqp.admin(service.amqpPort())) {
            amqp.send(address, "waiting");
        }
        service.kill();
        await().atMost(PATIENCE).until(() -> Files.notExists(pidFile()));
        // As after a power cut and a reboot: the file is still there, and its number is another process's.
        Files.writeString(pidFile(), ProcessHandle.current().pid() + "\n");

        assertWritten(service.start().admin());
        try (Amqp amqp = Amqp.admin(service.amqpPort())) {
            List<AmqpMessage> received = amqp.receive(address, durable);
            await().until(() -> received.size() == 1);
        }
    }

    @Test
    void aDatabaseThatOutlivedItsServiceIsReplaced() throws IOException {
        write(service.start().admin());
        long orphan = database().pid();
        service.process().children().forEach(ProcessHandle::destroyForcibly);
        service.kill();
        assertThat(database().isAlive()).isTrue();

        assertWritten(service.start().admin());
        assertThat(database().pid()).isNotEqualTo(orphan);
    }

    @Test
    void aKilledDatabaseComesBackByItself() throws IOException {
        write(service.start().admin());
        long killed = database().pid();
        database().destroyForcibly();
        await().atMost(PATIENCE).ignoreExceptions().until(() -> database().pid() != killed);
        await().atMost(PATIENCE).untilAsserted(() -> assertWritten(service.admin()));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void ctrlCStopsEverythingQuietly() throws Exception {
        service.env("PROPSTORE_CLEANUP_EVERY", "1s");
        write(service.through("setsid", "env", "--default-signal=INT").start().admin());
        Programs.run("sh", "-c", "kill -INT -" + service.process().pid());
        assertThat(service.awaitExit()).isEqualTo(130);
        assertThat(pidFile()).doesNotExist();
        assertThat(service.log()).doesNotContain("WARN", "ERROR");
        assertWritten(service.start().admin());
    }

    @Test
    void aSecondProcessOnTheFolderIsRefusedAndHarmsNothing() {
        service.start();
        try (Service second = new Service()) {
            second.env("PROPSTORE_DATA_DIR", service.data().toString())
                    .env("QUARKUS_HTTP_PORT", Integer.toString(service.port()))
                    .refusesToStart("another Propstore process", service.data().toString());
        }
        write(service.admin());
    }

    @Test
    void aBusyPortIsRefusedByName() throws IOException {
        try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String port = Integer.toString(busy.getLocalPort());
            for (String variable : new String[] {"QUARKUS_HTTP_PORT", "PROPSTORE_AMQP_PORT", "PROPSTORE_DB_PORT"}) {
                service.env(variable, port).refusesToStart(variable, port);
                service.env(variable, "0");
            }
        }
    }

    @Test
    void aFileInPlaceOfTheDataFolderIsRefused() throws IOException {
        Files.writeString(service.data(), "");
        service.refusesToStart("data is not a folder");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anOrdinaryUserCanRunItToo() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"), "the other tests already run as an ordinary user");
        Path copy = service.folder().resolve("app");
        Programs.run("cp", "-r", Service.JAR.getParent().toString(), copy.toString());
        Programs.run("chown", "-R", "65534:65534", service.folder().toString());
        service.through("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
                .from(copy.resolve(Service.JAR.getFileName()))
                .env("PROPSTORE_CACHE_DIR", null);
        write(service.start().admin());
        assertWritten(service.kill().start().admin());
    }

    static void write(Api api) {
        api.rest("PUT", "kept", "value").ok();
    }

    static void assertWritten(Api api) {
        assertThat(api.rest("GET", "kept", null).ok().text()).isEqualTo("value");
    }

    private Path pidFile() {
        return service.data().resolve("postgres/cluster/postmaster.pid");
    }

    private ProcessHandle database() throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile()).get(0)))
                .orElseThrow();
    }
}
