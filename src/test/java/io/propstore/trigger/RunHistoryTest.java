package io.propstore.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What the list of runs tells, and to whom. */
@QuarkusTest
class RunHistoryTest extends WithRuns {
    private static final String COPYING = """
            - event.listen: {key: property.created, path: "%%/in/**"}
            - property.schema.put: {path: "%%/own/out/${body.target.value}"}
            """;

    @Inject
    Database database;

    @Test
    void aMovedListenerKeepsItsRunsWithTheirEventsAndWorkingTime() {
        save("p", COPYING);
        put("in/a", "a");
        awaitRuns("p", "done");

        call("property.move", "path", at("p"), "to", at("q"));

        JsonNode run = runs("q").get(0);
        assertThat(run.get("pipeline").asText()).isEqualTo(MAIN + at("q"));
        assertThat(run.get("eventKey").asText()).isEqualTo("property.created");
        assertThat(run.get("eventPath").asText()).isEqualTo(MAIN + at("in/a"));
        assertThat(run.get("workingTime").asDouble()).isPositive();
        put("in/b", "b");
        awaitRuns("q", "done", "done");
        assertThat(runs("*")).hasSize(2);
        assertThat(runs("p")).hasSize(1);
        assertThat(listedFor(user(allow("p", "read"), allow("in/**", "read")), "p")
                        .findValuesAsText("pipeline"))
                .containsExactly(MAIN + at("p"));
        assertThat(listedFor(user(allow("q", "read"), allow("in/**", "read")), "q"))
                .hasSize(1);
    }

    @Test
    void anEventThatTheAuthorHasLostIsAFailedRunWhichOnlyItsReadersSee() {
        Member author = user(everything("own/**"), allow("in/open/**", "read"));
        store(author, COPYING);
        put("in/closed/a", "never");
        put("in/open/a", "heard");
        awaitRuns("own/p", "done");

        regrant(author, everything("own/**"));
        put("in/closed/b", "never");
        put("in/open/b", "lost");

        JsonNode failed = awaitRuns("own/p", "done", "failed");
        assertThat(failed.get("error").asText()).contains(author.name(), "may no longer read this event");
        assertThat(listedFor(author, "own/p")).isEmpty();
        api.call("pipeline.run.retry", "id", failed.get("id")).refused(403, "forbidden");

        regrant(author, everything("own/**"), allow("in/open/**", "read"));
        author.call("pipeline.run.retry", "id", failed.get("id")).ok();
        awaitRuns("own/p", "done", "done");
        assertThat(names("own/out/*")).containsExactly("own/out/heard", "own/out/lost");
    }

    @Test
    void aLostEventWithoutAPathIsHiddenFromTheAuthor() {
        Member author = user(everything("own/**"), wholeNamespace("read"));
        store(author, "[event.listen: {key: '%%.ping'}]");
        call("event.send", "key", dir + ".ping");
        awaitRuns("own/p", "done");

        regrant(author, everything("own/**"));
        call("event.send", "key", dir + ".ping");

        JsonNode failed = awaitRuns("own/p", "done", "failed");
        assertThat(listedFor(author, "own/p").findValuesAsText("status")).containsExactly("done");
        api.call("pipeline.run.retry", "id", failed.get("id")).refused(403, "forbidden");
    }

    @Test
    void anAuthorWhoHasLostARightNoLongerSeesWhatHerRunsLoggedOfLists() {
        put("pay/a", "classified");
        Member author = user(everything("own/**"), allow("pay/**", "read"));
        store(author, """
                - event.listen: {key: property.created, path: "%%/own/in"}
                - property.value.list: {pattern: "%%/pay/*"}
                - log: "${body}"
                """);
        put("own/in", "v");
        JsonNode id = awaitRuns("own/p", "done").get("id");
        Supplier<String> seen =
                () -> author.call("pipeline.run.get", "id", id).ok().text();

        regrant(author, everything("own/**"), allow("pay/**", "read"), allow("more/**", "read"));
        assertThat(seen.get()).contains("classified");
        regrant(author, everything("own/**"), allow("pay/**", "read"), deny("pay/a", "read"));
        assertThat(seen.get()).doesNotContain("classified");
        regrant(author, everything("own/**"));
        assertThat(seen.get()).doesNotContain("classified");
    }

    @Test
    void aRunThatTheDatabaseRefusedRunsWhenItIsRetried() {
        save("p", COPYING);
        script("ALTER TABLE run ADD CONSTRAINT %s CHECK (failed OR pipeline <> '%s') NOT VALID"
                .formatted(dir, at("p")));
        put("in/a", "a");
        JsonNode failed = awaitRuns("p", "failed");
        assertThat(failed.get("error").asText()).contains("could not be committed");

        script("ALTER TABLE run DROP CONSTRAINT " + dir);
        call("pipeline.run.retry", "id", failed.get("id"));

        awaitRuns("p", "done");
        assertThat(names("own/out/*")).containsExactly("own/out/a");
    }

    private void store(Member author, String text) {
        author.call("property.schema.put", "path", at("own/p"), "type", PIPELINE, "value", text.replace("%%", dir))
                .ok();
    }

    private JsonNode listedFor(Member reader, String pipeline) {
        return reader.call("pipeline.run.list", "pipeline", at(pipeline)).ok().json();
    }

    private void script(String statement) {
        database.session(_ -> Sql.script(statement)).await().indefinitely();
    }
}
