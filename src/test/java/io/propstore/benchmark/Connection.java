package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import io.propstore.testing.Api;
import io.vertx.core.buffer.Buffer;
import java.util.List;

/** One connection to Propstore, with one request on it at a time. Any answer but a success throws. */
record Connection(Driver driver, Propstore propstore, Client client) {

    /** The times are those of {@link System#nanoTime}, on the driver's thread. */
    record Answer(long asked, long answered, Buffer body) {}

    Answer send(Request request) {
        return driver.await(() -> {
            long asked = System.nanoTime();
            return client.send(request).map(body -> new Answer(asked, System.nanoTime(), body));
        });
    }

    /** The milliseconds until the end of an answer that contains the text. */
    double time(Request request, String expected) {
        Answer answer = send(request);
        String body = answer.body().toString();
        checkState(body.contains(expected), "%s is not in the answer %s", expected, Ascii.truncate(body, 300, "..."));
        return (answer.answered() - answer.asked()) / 1e6;
    }

    void untimed(List<Call> calls, Variables variables) {
        for (Call call : calls) {
            JsonNode options = variables.fill(call.options());
            if (options.has("times")) {
                for (int turn = 1; turn <= options.get("times").asInt(); turn++) {
                    send(call.request(variables.turn(turn)));
                }
                continue;
            }
            Request request = call.request(variables);
            if (options.has("until")) {
                Time.until(
                        call.command() + " has its items",
                        () -> json(request).size() == options.get("until").asInt());
            }
            JsonNode answer = json(request);
            if (options.has("keep")) {
                String field = options.get("keep").asText();
                variables.kept().set(field, answer.findValue(field));
            }
        }
    }

    private JsonNode json(Request request) {
        return Api.json(send(request).body().toString());
    }
}
