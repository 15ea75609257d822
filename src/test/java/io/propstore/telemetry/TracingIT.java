package io.propstore.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import io.propstore.testing.Amqp;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Service;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One story, since only the stop of the service makes sure that every span has been sent. */
class TracingIT extends ApiTest {
    private static final String SAMPLED = "0af7651916cd43dd8448eb211c80319c";
    private static final String UNSAMPLED = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String CLIENT_SPAN = "b7ad6b7169203331";

    private final List<Span> spans = new CopyOnWriteArrayList<>();
    private final List<String> keys = new CopyOnWriteArrayList<>();
    private final Service service = new Service();
    private final HttpServer receiver = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    TracingIT() throws IOException {
        receiver.createContext("/v1/traces", this::receive);
        receiver.start();
    }

    @Override
    protected Api connect() {
        return service.env(
                        "OTEL_EXPORTER_OTLP_ENDPOINT",
                        "http://127.0.0.1:" + receiver.getAddress().getPort() + "/")
                .env("OTEL_EXPORTER_OTLP_HEADERS", "x-key=a%20b=")
                .start()
                .admin();
    }

    @AfterEach
    void stop() {
        service.close();
        receiver.stop(0);
    }

    @Test
    void aTraceFollowsAWriteThroughTheBrokerIntoItsRuns() {
        save("first", listener("in/*", "property.schema.put: {path: '%%/between/${body.target.value}', value: v}"));
        save("second", listener("between/*", "property.get: {path: %%/absent}"));
        List<AmqpMessage> messages;
        try (Amqp amqp = Amqp.admin(service.amqpPort())) {
            messages = amqp.receive("propstore.events.main");
            write("quiet", "00-" + UNSAMPLED + "-" + CLIENT_SPAN + "-00");
            write("loud", "00-" + SAMPLED + "-" + CLIENT_SPAN + "-01");
            await().until(() -> message(messages, "between/loud") != null);
        }
        eventually(
                2L,
                () -> call("pipeline.run.list", "pipeline", at("second"))
                        .valueStream()
                        .filter(run -> run.hasNonNull("error"))
                        .count());
        assertThat(events().stream().map(event -> event.get("traceId").asText()))
                .contains(SAMPLED, UNSAMPLED);
        service.stop();

        Span request = child(CLIENT_SPAN, "PUT /api/v3/properties");
        Span first = child(id(request), "run " + at("first"));
        assertThat(child(id(request), "publish").getKind()).isEqualTo(Span.SpanKind.SPAN_KIND_PRODUCER);
        assertThat(child(id(first), "publish").getStatus().getCode()).isEqualTo(Status.StatusCode.STATUS_CODE_UNSET);
        assertThat(child(id(first), "run " + at("second")).getStatus().getCode())
                .isEqualTo(Status.StatusCode.STATUS_CODE_ERROR);
        assertThat(request.getAttributesList())
                .anySatisfy(attribute -> assertThat(
                                attribute.getKey() + "=" + attribute.getValue().getIntValue())
                        .isEqualTo("http.response.status_code=201"));

        assertThat(traceparent(messages, "in/loud")).isEqualTo("00-" + SAMPLED + "-" + id(request) + "-01");
        assertThat(traceparent(messages, "between/loud")).isEqualTo("00-" + SAMPLED + "-" + id(first) + "-01");
        assertThat(traceparent(messages, "in/quiet")).isNull();
        assertThat(spans).noneMatch(span -> hex(span.getTraceId()).equals(UNSAMPLED));
        assertThat(spans).anyMatch(span -> span.getName().equals("POST /api/v3/command/property.schema.put"));
        assertThat(keys).containsOnly("a b=");

        service.env("OTEL_TRACES_SAMPLER_ARG", "50").refusesToStart("OTEL_TRACES_SAMPLER_ARG");
    }

    private static String listener(String path, String step) {
        return "pipeline:\n  - event.listen: {key: property.created, path: %%/" + path + "}\n  - " + step;
    }

    private void write(String name, String traceparent) {
        api.rest("PUT", at("in/" + name), name, "traceparent", traceparent).ok();
    }

    private AmqpMessage message(List<AmqpMessage> messages, String name) {
        return messages.stream()
                .filter(message ->
                        (MAIN + at(name)).equals(message.applicationProperties().getString("path")))
                .findFirst()
                .orElse(null);
    }

    private String traceparent(List<AmqpMessage> messages, String name) {
        return message(messages, name).applicationProperties().getString("traceparent");
    }

    private Span child(String parent, String name) {
        List<Span> found = spans.stream()
                .filter(span -> hex(span.getTraceId()).equals(SAMPLED)
                        && hex(span.getParentSpanId()).equals(parent)
                        && span.getName().equals(name))
                .toList();
        assertThat(found).as("%s below %s", name, parent).isNotEmpty();
        return found.get(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            keys.add(exchange.getRequestHeaders().getFirst("x-key"));
            ExportTraceServiceRequest.parseFrom(exchange.getRequestBody())
                    .getResourceSpansList()
                    .forEach(resource ->
                            resource.getScopeSpansList().forEach(scope -> spans.addAll(scope.getSpansList())));
            exchange.sendResponseHeaders(200, -1);
        }
    }

    private static String id(Span span) {
        return hex(span.getSpanId());
    }

    private static String hex(ByteString bytes) {
        return HexFormat.of().formatHex(bytes.toByteArray());
    }
}
