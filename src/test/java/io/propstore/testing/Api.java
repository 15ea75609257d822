package io.propstore.testing;

import static io.propstore.testing.Scratch.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Preconditions;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.StringJoiner;
import org.eclipse.microprofile.config.ConfigProvider;

/**
 * A thread-safe HTTP client of the service. Parameters and headers are given as name, value, name, value. A value
 * or a body that is neither text nor bytes is sent as JSON. A broken connection is an UncheckedIOException.
 */
public final class Api {
    public static final String ADMIN_TOKEN = "test-admin-token";

    private static final String COMMAND = "/api/v3/command/";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final URI base;
    private final String token;

    /** With a null token, requests carry no Authorization header. */
    public Api(URI base, String token) {
        this.base = base;
        this.token = token;
    }

    /** The administrator of the application under {@code @QuarkusTest}. */
    public static Api admin() {
        int port = ConfigProvider.getConfig().getValue("quarkus.http.test-port", Integer.class);
        return new Api(URI.create("http://127.0.0.1:" + port), ADMIN_TOKEN);
    }

    public static JsonNode json(String text) {
        return unchecked(() -> JSON.readTree(text));
    }

    public URI base() {
        return base;
    }

    public Api withToken(String other) {
        return new Api(base, other);
    }

    /** One command, its parameters sent as a form. */
    public Reply call(String command, Object... parameters) {
        return request(
                "POST", COMMAND + command, form(parameters), "Content-Type", "application/x-www-form-urlencoded");
    }

    /** One command with a body as its input, its parameters sent in the query. */
    public Reply upload(String command, Object body, String contentType, Object... parameters) {
        return request("POST", COMMAND + command + "?" + form(parameters), body, "Content-Type", contentType);
    }

    public Reply pipeline(String text) {
        return request("POST", "/api/v3/pipeline", text, "Content-Type", "application/yaml");
    }

    /** The REST route of a property. The path is encoded here; for a query use {@link #request}. */
    public Reply rest(String method, String path, Object body, String... headers) {
        return request(method, "/api/v3/properties/" + encode(path).replace("%2F", "/"), body, headers);
    }

    public Reply get(String target, String... headers) {
        return request("GET", target, null, headers);
    }

    /** Any request; {@code target} is an encoded path with its query, and the body may be null. */
    public Reply request(String method, String target, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + target))
                .timeout(Duration.ofSeconds(60))
                .method(method, publisher(body));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return new Reply(unchecked(() -> HTTP.send(request.build(), BodyHandlers.ofByteArray())));
    }

    private static String form(Object... parameters) {
        Preconditions.checkArgument(parameters.length % 2 == 0, "a parameter lacks its value");
        StringJoiner form = new StringJoiner("&");
        for (int i = 0; i < parameters.length; i += 2) {
            form.add(encode((String) parameters[i]) + "=" + encode(text(parameters[i + 1])));
        }
        return form.toString();
    }

    private static BodyPublisher publisher(Object body) {
        if (body instanceof BodyPublisher streamed) {
            return streamed;
        }
        return body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(bytes(body));
    }

    private static byte[] bytes(Object body) {
        return body instanceof byte[] bytes ? bytes : text(body).getBytes(UTF_8);
    }

    private static String text(Object value) {
        return value instanceof String text ? text : unchecked(() -> JSON.writeValueAsString(value));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
