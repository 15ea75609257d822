package io.propstore.faults;

import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;
import static java.util.stream.Collectors.joining;

import io.propstore.faults.Operation.Kind;
import io.propstore.faults.Operation.Outcome;
import io.propstore.faults.Operation.Request;
import io.propstore.testing.Api;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeoutException;

/** Sends seeded random requests to one replica, one at a time and none twice. */
final class Client {
    private static final long HUNG_MILLIS = 90_000;
    private static final long PAUSE_MILLIS = 200;
    private static final Duration SHORTEST_PIPELINE_LIMIT = Duration.ofSeconds(5);
    private static final String PROPERTY = "/api/v3/properties/";
    private static final String MOVE = "/api/v3/command/property.move?path=%s&to=%s";
    private static final String PIPELINE = "/api/v3/pipeline";
    private static final String TRANSFER = """
            - property.put: {path: %1$s, value: "${@property.value('%1$s') - 1}"}
            - property.put: {path: %2$s, value: "${@property.value('%2$s') + 1}"}
            """;
    private static final String AUDIT = Layout.ACCOUNTS.stream()
            .map(account -> "@property.value('" + account + "')")
            .collect(joining(" + ", "- body.set: {value: \"${", "}\"}"));

    private final Vertx vertx;
    private final HttpClient http;
    private final int port;
    private final SplittableRandom random;
    private final Journal journal;
    private final Map<String, Long> lastSeen = new HashMap<>();

    Client(Vertx vertx, HttpClient http, int port, SplittableRandom random, Journal journal) {
        this.vertx = vertx;
        this.http = http;
        this.port = port;
        this.random = random;
        this.journal = journal;
    }

    /** Goes on until the journal is closed. */
    void next() {
        long id = journal.begin();
        if (id == 0) {
            return;
        }
        Request request = choose();
        long began = System.nanoTime();
        send(id, request)
                .compose(response -> response.body().map(body -> read(id, request, began, response, body)))
                .otherwise(failure -> {
                    if (failure instanceof TimeoutException || failure instanceof IllegalArgumentException) {
                        journal.complain(request + ": " + failure);
                    }
                    return new Operation(id, request, began, System.nanoTime(), Outcome.UNKNOWN, 0, 0);
                })
                .onSuccess(operation -> {
                    journal.end(operation);
                    if (operation.answered()) {
                        lastSeen.put(request.path(), operation.revision());
                    }
                    if (operation.answered() && journal.wantsMore()) {
                        next();
                    } else {
                        vertx.setTimer(PAUSE_MILLIS, timer -> next());
                    }
                });
    }

    private Request choose() {
        int dice = random.nextInt(100);
        if (dice < 60) {
            return on(Kind.GET, Layout.KEYS);
        } else if (dice < 75) {
            return on(Kind.PUT, Layout.KEYS);
        } else if (dice < 87) {
            return on(Kind.PUT_IF, Layout.KEYS);
        } else if (dice < 94) {
            return on(Kind.DELETE, Layout.KEYS);
        }
        return switch (dice) {
            case 94, 95, 96 -> on(Kind.MOVE, Layout.KEYS);
            case 97 -> on(Kind.MOVE_FOLDER, Layout.FOLDERS);
            case 98 -> on(Kind.TRANSFER, Layout.ACCOUNTS);
            default -> on(Kind.AUDIT, Layout.ACCOUNTS);
        };
    }

    private Request on(Kind kind, List<String> paths) {
        int first = random.nextInt(paths.size());
        int other = (first + random.nextInt(1, paths.size())) % paths.size();
        return new Request(kind, paths.get(first), paths.get(other), lastSeen.getOrDefault(paths.get(first), 0L));
    }

    private Future<HttpClientResponse> send(long id, Request request) {
        String path = request.path();
        return switch (request.kind()) {
            case GET -> open(id, GET, PROPERTY + path).compose(HttpClientRequest::send);
            case PUT -> open(id, PUT, PROPERTY + path).compose(put -> put.send(Long.toString(id)));
            case PUT_IF ->
                open(id, PUT, PROPERTY + path)
                        .compose(put -> (request.ifRevision() == 0
                                        ? put.putHeader("If-None-Match", "*")
                                        : put.putHeader("If-Match", "\"" + request.ifRevision() + "\""))
                                .send(Long.toString(id)));
            case DELETE -> open(id, DELETE, PROPERTY + path).compose(HttpClientRequest::send);
            case MOVE -> open(id, POST, MOVE.formatted(path, request.to())).compose(HttpClientRequest::send);
            case MOVE_FOLDER ->
                open(id, POST, MOVE.formatted(path + "/**", request.to())).compose(HttpClientRequest::send);
            case TRANSFER -> pipeline(id, TRANSFER.formatted(path, request.to()));
            case AUDIT -> pipeline(id, AUDIT);
        };
    }

    private Future<HttpClientResponse> pipeline(long id, String text) {
        return open(id, POST, PIPELINE)
                .compose(post ->
                        post.putHeader("Content-Type", "application/yaml").send(text));
    }

    private Future<HttpClientRequest> open(long id, HttpMethod method, String target) {
        return http.request(new RequestOptions()
                .setMethod(method)
                .setHost(Proxy.LOOPBACK)
                .setPort(port)
                .setURI(target)
                .setIdleTimeout(HUNG_MILLIS)
                .putHeader("Authorization", "Bearer " + Api.ADMIN_TOKEN)
                .putHeader(
                        "traceparent",
                        "00-" + "f".repeat(16) + HexFormat.of().toHexDigits(id) + "-0000000000000001-00"));
    }

    private static boolean ranOutOfTime(HttpClientResponse response, Buffer body, Duration taken) {
        return response.statusCode() == 422
                && body.toString().contains("past its time limit")
                && taken.compareTo(SHORTEST_PIPELINE_LIMIT) >= 0;
    }

    private static Operation read(long id, Request request, long began, HttpClientResponse response, Buffer body) {
        long ended = System.nanoTime();
        Outcome outcome = switch (response.statusCode()) {
            case 200, 201, 204 -> Outcome.DONE;
            case 404 -> Outcome.ABSENT;
            case 409, 412 -> Outcome.REFUSED;
            case 503 -> Outcome.UNKNOWN;
            default -> {
                if (!ranOutOfTime(response, body, Duration.ofNanos(ended - began))) {
                    throw new IllegalArgumentException("answered " + response.statusCode() + " " + body);
                }
                yield Outcome.REFUSED;
            }
        };
        if (outcome != Outcome.DONE) {
            return new Operation(id, request, began, ended, outcome, 0, 0);
        }
        String tag = response.getHeader("ETag");
        long revision = tag == null ? 0 : Long.parseLong(tag.replace("\"", ""));
        long number = switch (request.kind()) {
            case GET, AUDIT -> Long.parseLong(body.toString());
            case MOVE, MOVE_FOLDER -> Api.json(body.toString()).path("moved").asLong();
            default -> 0;
        };
        boolean nothingToMove = request.kind() == Kind.MOVE_FOLDER && number == 0;
        return new Operation(id, request, began, ended, nothingToMove ? Outcome.ABSENT : outcome, revision, number);
    }
}
