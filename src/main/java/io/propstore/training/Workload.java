package io.propstore.training;

import io.propstore.embedded.Ports;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Typical requests: mostly plain reads and writes from many clients, and now and then each of the other features. */
final class Workload implements AutoCloseable {
    private static final int CLIENTS = 16;
    private static final int KEYS_PER_CLIENT = 25;
    private static final String TEXT = "text/plain";
    private static final String JSON = "application/json";
    private static final String YAML = "application/yaml";
    private static final String FORM = "application/x-www-form-urlencoded";

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final String base;
    private final String token;

    Workload(int port, String token) {
        this.base = "http://" + Ports.LOOPBACK + ":" + port;
        this.token = token;
    }

    boolean isServiceReady() throws IOException, InterruptedException {
        try {
            return exchange("GET", "/q/health/ready", TEXT, "").statusCode() == 200;
        } catch (ConnectException _) {
            return false;
        }
    }

    /** Fails if the service refuses a request, since the cache would then hold the wrong code. */
    void run(Duration duration) throws IOException, InterruptedException {
        prepare();
        long end = System.nanoTime() + duration.toNanos();
        List<Callable<Integer>> clients = IntStream.range(0, CLIENTS)
                .<Callable<Integer>>mapToObj(client -> () -> repeat(client, end))
                .toList();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Integer> client : threads.invokeAll(clients)) {
                client.get();
            }
        } catch (ExecutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        http.close();
    }

    private void prepare() throws IOException, InterruptedException {
        send("PUT", "properties/schema", JSON + "; type=schema", "{\"required\": [\"total\"]}");
        send("PUT", "pipeline:count", YAML, """
                - event.listen: {key: property.created, path: order/*}
                - property.schema.put: {path: latest, value: "Order ${body.target.path} at ${@date.now()}"}
                """);
        send("PUT", "pipeline:read", YAML, "- property.value.get: {path: '${body.path}'}");
    }

    /** Returns the number of rounds. */
    private int repeat(int client, long end) throws IOException, InterruptedException {
        int round = 0;
        do {
            for (int key = 0; key < KEYS_PER_CLIENT; key++) {
                String target = "properties/plain/" + client + "/" + key;
                send("PUT", target, TEXT, (round + " ").repeat(100));
                send("GET", target, TEXT, "");
                send("GET", target, TEXT, "");
            }
            useOtherFeatures("order/" + client + "-" + round++, "plain/" + client + "/*");
        } while (System.nanoTime() - end < 0);
        return round;
    }

    private void useOtherFeatures(String path, String pattern) throws IOException, InterruptedException {
        command("property.schema.put", "path=" + path + "&type=" + JSON + "&schema=schema&value={\"total\":5}");
        send("POST", "pipeline:read", JSON, "{\"path\": \"" + path + "\"}");
        command("property.list", "pattern=" + pattern);
        command("property.history", "path=" + path);
        command("property.query", "from=order/*&select=count(*)");
        send("DELETE", "properties/" + path, TEXT, "");
    }

    private void command(String name, String form) throws IOException, InterruptedException {
        send("POST", "command/" + name, FORM, form);
    }

    private void send(String method, String route, String type, String body) throws IOException, InterruptedException {
        HttpResponse<String> response = exchange(method, "/api/v3/" + route, type, body);
        if (response.statusCode() >= 300) {
            throw new IOException(method + " " + route + " was refused: " + response.body());
        }
    }

    private HttpResponse<String> exchange(String method, String target, String type, String body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + target))
                .timeout(Duration.ofMinutes(1))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", type)
                .method(method, BodyPublishers.ofString(body))
                .build();
        return http.send(request, BodyHandlers.ofString());
    }
}
