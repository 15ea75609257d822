package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged service, in its heap of 256 MiB, among clients that are many, large or slow. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("long")
class OverloadIT extends AccessTest {
    private static final int MIB = 1 << 20;
    private static final String PROPERTIES = "/api/v3/properties/";

    @AutoClose
    private final Service service = new Service();

    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    @BeforeAll
    void start() {
        service.jvm("-XX:+ExitOnOutOfMemoryError")
                .env("PROPSTORE_LIMIT_WATCHES", "80")
                .env("PROPSTORE_LIMIT_YIELD_TIME", "2s")
                .env("PROPSTORE_LIMIT_WAIT_TIME", "55s")
                .start();
    }

    @Override
    protected Api connect() {
        return service.admin();
    }

    @AfterEach
    void leave() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
        assertThat(service.log()).doesNotContain("OutOfMemory", "OutOfDirectMemory", "ERROR");
    }

    @Test
    void aBurstOfLargeWritesAndReadsWaitsItsTurn() {
        byte[] value = text(4 * MIB);

        assertThat(atOnce(64, i -> api.rest("PUT", at("v" + i), value).status()))
                .containsOnly(201);
        assertThat(atOnce(
                        64,
                        i -> Arrays.equals(
                                api.rest("GET", at("v" + i), null).ok().bytes(), value)))
                .containsOnly(true);
        assertThat(atOnce(32, i -> api.call("property.get", "path", at("v" + i)).status()))
                .containsOnly(200);
        assertThat(atOnce(
                        32,
                        i -> api.call("property.list", "pattern", at("v*"), "limit", 2)
                                .status()))
                .containsOnly(200);
    }

    @Test
    void theLargestValuesAreReplacedInSeveralNamespacesAtOnce() {
        List<String> namespaces = List.of("main", newNamespace(), newNamespace());
        byte[] value = new byte[8 * MIB];
        new Random(1).nextBytes(value);

        assertThat(atOnce(
                        12,
                        i -> api.rest(
                                        "PUT",
                                        at("v"),
                                        value,
                                        "Content-Type",
                                        "application/octet-stream",
                                        "X-Namespace",
                                        namespaces.get(i % 3))
                                .status()))
                .containsOnly(200, 201);
    }

    @Test
    void stalledReadersGiveWay() {
        byte[] value = text(8 * MIB);
        long before = put("small", "1").get("revision").asLong();
        api.rest("PUT", at("large"), value).ok();
        for (int i = 0; i < 10; i++) {
            open("GET " + PROPERTIES + at("large"), "");
            open("GET /api/v3/properties?pattern=" + at("*"), "");
            open("GET /api/v3/events?pattern=" + at("*") + "&after=" + before, "");
        }

        assertThat(api.rest("GET", at("small"), null).ok().text()).isEqualTo("1");
        assertThat(api.rest("GET", at("large"), null).ok().bytes()).hasSize(value.length);
    }

    /** Four are more than a namespace's share, so the last gets its turn only when a stalled one is broken off. */
    @Test
    void aListThatFitsOnePageCountsWithAllItsBytes() {
        api.rest("PUT", at("large"), text(8 * MIB)).ok();

        for (int i = 0; i < 4; i++) {
            open("GET /api/v3/properties?limit=1&pattern=" + at("*"), "");
        }

        eventually(4, () -> answered().size());
        assertThat(sockets)
                .map(socket -> socket.getInputStream().readNBytes(8 * MIB).length)
                .anyMatch(length -> length < 8 * MIB);
    }

    @Test
    void slowSendersGiveWayAndThoseWhoCannotWaitAreToldToRetry() throws IOException {
        for (int i = 0; i < 260; i++) {
            open("PUT " + PROPERTIES + at("slow"), "Content-Length: " + 8 * MIB + "\r\n");
        }

        api.rest("PUT", at("small"), text(10_000)).ok();
        api.rest("PUT", at("other"), text(MIB), "X-Namespace", newNamespace()).ok();
        int neverWaiting = 260 - 200;
        eventually(true, () -> answered().size() > neverWaiting + 3);
        for (Socket socket : answered()) {
            assertThat(head(socket)).contains("429").containsIgnoringCase("retry-after");
        }
    }

    @Test
    void oneNamespaceCannotTakeEveryWatch() throws IOException {
        String namespace = newNamespace();
        for (int i = 0; i < 60; i++) {
            assertThat(head(open("GET /api/v3/events", "X-Namespace: " + namespace + "\r\n")))
                    .contains("200");
        }

        assertThat(api.get("/api/v3/events", "X-Namespace", namespace)
                        .refused(429, "overloaded", "watches")
                        .header("Retry-After"))
                .isNotNull();
        assertThat(head(open("GET /api/v3/events", ""))).contains("200");
        sockets.get(0).close();
        eventually(
                true,
                () -> Scratch.unchecked(() -> head(open("GET /api/v3/events", "X-Namespace: " + namespace + "\r\n")))
                        .contains("200"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2048, 2049, 65_536, 65_537, MIB})
    void aBodyOfUnknownLengthArrivesWhole(int size) throws IOException {
        byte[] value = text(size);
        Socket socket = open("PUT " + PROPERTIES + at("v"), "Transfer-Encoding: chunked\r\n");
        String chunk = size == 0 ? "" : Integer.toHexString(size) + "\r\n" + new String(value, UTF_8) + "\r\n";
        socket.getOutputStream().write((chunk + "0\r\n\r\n").getBytes(UTF_8));

        assertThat(head(socket)).contains("201");
        assertThat(api.rest("GET", at("v"), null).bytes()).isEqualTo(value);
    }

    /** Sends a request's head, and reads nothing. */
    private Socket open(String line, String headers) {
        return Scratch.unchecked(() -> {
            Socket socket = new Socket();
            sockets.add(socket);
            socket.setReceiveBufferSize(4096);
            socket.setSoTimeout(60_000);
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), service.port()));
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer " + Api.ADMIN_TOKEN + "\r\n"
                                    + headers + "\r\n")
                            .getBytes(UTF_8));
            return socket;
        });
    }

    private List<Socket> answered() {
        return sockets.stream()
                .filter(socket ->
                        Scratch.unchecked(() -> socket.getInputStream().available()) > 0)
                .toList();
    }

    private static String head(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static byte[] text(int size) {
        byte[] bytes = new byte[size];
        for (int i = 0; i < size; i++) {
            bytes[i] = (byte) ('a' + i % 23);
        }
        return bytes;
    }

    private <T> List<T> atOnce(int clients, IntFunction<T> client) {
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            return IntStream.range(0, clients)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> client.apply(i), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdownNow();
        }
    }
}
