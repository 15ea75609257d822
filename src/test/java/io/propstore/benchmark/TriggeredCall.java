package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Queues;
import io.vertx.core.parsetools.RecordParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Times a listener, from sending the event that starts its run until a watch sees the event of its last step. */
final class TriggeredCall implements TimedCall {
    private static final String START = "benchmark.start";

    /** Looking for a failed run takes time from the run, so it is rare. */
    private static final Duration LOOK = Duration.ofSeconds(1);

    private final Connection connection;
    private final Script script;
    private final String path;
    private final Watchers watchers;
    private final BlockingQueue<Long> ends = new LinkedBlockingQueue<>();

    TriggeredCall(Connection connection, Script script, Variables variables) {
        this.connection = connection;
        this.script = script;
        String folder = variables.fill("<dir>/end/");
        ArrayNode steps = script.steps(variables, "event.payload");
        steps.insertObject(0).putObject("event.listen").put("key", START).put("path", variables.fill("<dir>/start"));
        steps.addObject().putObject("event.send").put("key", "benchmark.end").put("about", folder + "run");
        path = Script.store(connection, variables, steps);
        watchers = new Watchers(connection.driver(), connection.propstore());
        watchers.add(folder, RecordParser.newDelimited("\n", piece -> {
            if (piece.toString().startsWith("data:")) {
                ends.add(System.nanoTime());
            }
        }));
    }

    @Override
    public double time(Variables variables) {
        ObjectNode start = JsonNodeFactory.instance.objectNode();
        start.putObject("event.send")
                .put("key", START)
                .put("about", "<dir>/start")
                .set("payload", script.data(variables));
        long asked = connection.send(new Call(start).request(variables)).asked();
        List<Long> end = new ArrayList<>();
        Time.until("the run is done", () -> {
            boolean done = Queues.drainUninterruptibly(ends, end, 1, LOOK) == 1;
            if (!done) {
                requireNoFailure();
            }
            return done;
        });
        return (end.get(0) - asked) / 1e6;
    }

    @Override
    public void close() {
        watchers.close();
        requireNoFailure();
    }

    /** A run that succeeded on a later attempt has failed too. */
    private void requireNoFailure() {
        for (JsonNode run : connection.propstore().call("pipeline.run.list", "pipeline", path)) {
            checkState(!run.hasNonNull("error") && run.path("attempts").asInt() <= 1, "A run failed: %s", run);
        }
    }
}
