package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** A runaway listener, a backlog of slow calls and a slow export in one namespace, which go on until they are closed. */
final class Disturbances implements AutoCloseable {
    private static final int CALLS = 10_000;
    private static final int CALL_MILLIS = 10_000;

    /** Each takes seconds to reach a limit, so together they outlast the measurements. */
    private static final int RUNAWAYS = 200;

    private static final int EXPORTED_BYTES_A_SECOND = 100_000;
    private static final int READS_A_SECOND = 10;

    private static final String RUNAWAY = """
            - event.listen: {key: property.created, path: "%1$s"}
            - property.schema.put: {path: "%2$s-begun"}
            - foreach: {in: "${@property.value('%2$s')}", as: a}
            - foreach: {in: "${@property.value('%2$s')}", as: b}
            - var.set: {key: sum, value: "${@property.value('%2$s').size() + vars.a * vars.b}"}
            - foreach.end:
            - foreach.end:
            """;

    private final Propstore propstore;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final CompletableFuture<Void> export;

    Disturbances(Lab lab, Propstore propstore, Mock mock, Keys exported) {
        this.propstore = propstore;
        Keys calls = Keys.fresh(Math.max(100, lab.options().sized(CALLS)));
        propstore.pipeline("slow", """
                - event.listen: {key: property.created, path: "%s"}
                - http.post: {url: "http://%s/1?delay=%d"}
                """.formatted(calls.pattern(), mock.authority(), CALL_MILLIS));
        lab.meter().bulk(propstore, propstore.bulk(calls));

        Keys runaways = Keys.fresh(RUNAWAYS);
        String numbers = Keys.ROOT + "numbers";
        propstore.call(
                "property.schema.put",
                "path",
                numbers,
                "type",
                Request.JSON,
                "value",
                IntStream.range(0, 2000).boxed().toList());
        propstore.pipeline("runaway", RUNAWAY.formatted(runaways.pattern(), numbers));
        lab.meter().bulk(propstore, propstore.bulk(runaways));
        Time.until("the runaway listener has begun", () -> has("runaway", "pending") && has("slow", "running"));

        export = CompletableFuture.runAsync(() -> exportSlowly(exported), thread);
    }

    /** A figure counts only if all three lasted to its end. */
    void requireOngoing() {
        checkState(has("runaway", "pending"), "The runaway listener has no runs left");
        checkState(has("slow", "pending"), "The backlog of calls is used up");
        checkState(!export.isDone(), "The export has ended: %s", export);
    }

    @Override
    public void close() {
        thread.shutdownNow();
        http.shutdownNow();
    }

    private boolean has(String pipeline, String status) {
        return !propstore
                .call("pipeline.run.list", "pipeline", Keys.ROOT + "pipeline/" + pipeline, "status", status, "limit", 1)
                .isEmpty();
    }

    private void exportSlowly(Keys keys) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(
                propstore.endpoint().uri() + Propstore.COMMAND + "property.export?pattern=" + keys.pattern()));
        propstore.endpoint().headers().forEach(request::header);
        try {
            while (true) {
                var response = http.send(request.build(), BodyHandlers.ofInputStream());
                try (InputStream body = response.body()) {
                    checkState(response.statusCode() == 200, "The export was answered %s", response.statusCode());
                    while (body.readNBytes(EXPORTED_BYTES_A_SECOND / READS_A_SECOND).length > 0) {
                        Thread.sleep(1000 / READS_A_SECOND);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
