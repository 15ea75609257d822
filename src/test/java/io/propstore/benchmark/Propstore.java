package io.propstore.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.propstore.testing.Api;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import java.util.Iterator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** A running Propstore, as one user meets it. */
record Propstore(int port, String token) implements WatchedStore {
    static final String COMMAND = "/api/v3/command/";
    static final String PIPELINE_TYPE = "application/yaml; type=pipeline";

    static final String PROPERTIES = "/api/v3/properties";
    private static final int IMPORTED_AT_ONCE = 5000;

    @Override
    public String name() {
        return "Propstore";
    }

    @Override
    public Endpoint endpoint() {
        return Endpoint.http(port).withToken(token);
    }

    Api api() {
        return new Api(endpoint().uri(), token);
    }

    /** The result of a command that must succeed. */
    JsonNode call(String command, Object... parameters) {
        return api().call(command, parameters).ok().json();
    }

    /** Stores a pipeline, and returns the route that runs it. */
    String pipeline(String name, String text) {
        String route = "/api/v3/pipeline:" + Keys.ROOT + "pipeline/" + name;
        api().request("PUT", route, text, "Content-Type", "application/yaml").ok();
        return route;
    }

    @Override
    public Request put(Key key, Values values) {
        return put(key, values.text(key));
    }

    Request put(Key key, String value) {
        return Request.put(PROPERTIES + "/" + key.path(), Request.TEXT, value);
    }

    @Override
    public Request get(Key key) {
        return Request.get(PROPERTIES + "/" + key.path());
    }

    @Override
    public Request list(String folder) {
        return Request.get(PROPERTIES + "?pattern=" + folder + "**");
    }

    /** A limit that is never reached, and never the same, keeps the answer from being one that is known. */
    @Override
    public Request listAnew(String folder, Key key) {
        return Request.get(list(folder).target() + "&limit=" + key.serial());
    }

    /** Pages that start at a random folder. Few are asked for twice. */
    Work pages(Keys keys, int size) {
        return new Work(
                endpoint(),
                keys,
                key -> Request.get(PROPERTIES + "?pattern=" + keys.pattern() + "&limit=" + size + "&after="
                        + keys.prefix() + key.folder() + "-" + key.serial()));
    }

    @Override
    public Iterator<Request> bulk(Keys keys) {
        return imports(keys, Request.TEXT, Values.SMALL::text);
    }

    Iterator<Request> imports(Keys keys, String type, Function<Key, String> value) {
        return Iterators.transform(keys.batches(IMPORTED_AT_ONCE), batch -> {
            ArrayNode envelopes = JsonNodeFactory.instance.arrayNode();
            batch.forEach(key -> envelopes
                    .addObject()
                    .put("path", key.path())
                    .put("type", type)
                    .put("value", value.apply(key)));
            return Request.post(
                    COMMAND + "property.import?strategy=update&activate=true", Request.JSON, envelopes.toString());
        });
    }

    @Override
    public long revision() {
        return Long.parseLong(
                api().get(list(Keys.ROOT + "nothing/").target()).ok().header("X-Revision"));
    }

    @Override
    public void catchUp() {
        Time.until("the relay has published every event", () -> backlog() == 0);
    }

    @Override
    public Request watch(String folder) {
        return Request.get("/api/v3/events?pattern=" + folder + "**");
    }

    /** An event has one line that starts with "data:", and no other line starts with a d. */
    @Override
    public Handler<Buffer> eventCounter(LongAdder events) {
        char[] last = {0};
        return piece -> {
            String text = last[0] + piece.toString(ISO_8859_1);
            for (int found = text.indexOf("\nd"); found >= 0; found = text.indexOf("\nd", found + 2)) {
                events.increment();
            }
            last[0] = text.charAt(text.length() - 1);
        };
    }

    private long backlog() {
        JsonNode health = api().get("/q/health").json();
        return Streams.stream(health.path("checks"))
                .filter(check -> check.path("name").asText().equals("broker"))
                .map(check -> check.requiredAt("/data/backlog").asLong())
                .findAny()
                .orElseThrow(
                        () -> new IllegalStateException("The health data name no backlog of the broker: " + health));
    }
}
