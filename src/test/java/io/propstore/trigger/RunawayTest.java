package io.propstore.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Pipelines that go on until a limit stops them. */
@QuarkusTest
@Tag("long")
class RunawayTest extends WithRuns {
    private static final String ENDLESS = """
            - foreach: {in: "${@property.value('%%/numbers')}", as: a}
            - foreach: {in: "${@property.value('%%/numbers')}", as: b}
            - property.schema.put: {path: "%%/out", value: "${vars.a * vars.b}"}
            - foreach.end:
            - foreach.end:
            """;

    /** Writes that wait for the whole run would get through once or twice. */
    private static final int MANY = 10;

    @BeforeEach
    void putNumbers() {
        put("numbers", IntStream.range(0, 2000).boxed().toList());
    }

    @Test
    void aListenerLetsWritesAndOtherRunsPassAndIsParkedAtOnce() {
        save("p", "- event.listen: {key: property.created, path: '%%/in'}\n" + ENDLESS);
        save("quick", "[event.listen: {key: property.created, path: '%%/beside'}]");
        put("in", "v");
        eventually(1, () -> runs("p").size());

        IntStream.range(0, MANY).forEach(index -> put("beside", index));
        awaitRuns("quick", "done");
        assertThat(runs("p").findValuesAsText("status")).containsExactly("pending");

        JsonNode failed = awaitRuns("p", "failed");
        assertThat(failed.get("attempts").asInt()).isEqualTo(1);
        assertThat(failed.get("error").asText()).containsAnyOf("time limit", "may change");
        assertThat(failed.get("workingTime").asDouble()).isGreaterThan(25);
        assertThat(value("out")).isNull();
    }

    @Test
    void aRequestLetsWritesPass() {
        CompletableFuture<Reply> reply = CompletableFuture.supplyAsync(() -> attempt(ENDLESS));
        long start = System.nanoTime();
        long longest = 0;
        for (int index = 0; !reply.isDone(); index++) {
            long sent = System.nanoTime();
            put("beside", index);
            longest = Math.max(longest, System.nanoTime() - sent);
        }

        assertThat(reply.join().text()).containsAnyOf("time limit", "may change");
        assertThat(longest).as("no write spans the run").isLessThan((System.nanoTime() - start) / 2);
        assertThat(value("out")).isNull();
    }
}
