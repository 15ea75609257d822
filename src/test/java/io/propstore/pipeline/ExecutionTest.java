package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Caller;
import io.propstore.event.Trace;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.flow.Level;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.propstore.property.Store;
import io.propstore.property.Work;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs as triggers make them: in a transaction of the caller's, and by way of checkpoints. */
@QuarkusTest
class ExecutionTest extends ApiTest {
    private static final JsonNode EVENT =
            Api.json("{\"eventKey\": \"property.created\", \"payload\": {\"target\": {\"value\": \"v\"}}}");

    @Inject
    Pipelines pipelines;

    @Inject
    Executions executions;

    @Inject
    Workers workers;

    @Inject
    SharedStore store;

    @Test
    void theFilterDecidesWhetherARunIsWanted() {
        String listener = "[event.listen: {key: property.*, filter: '${%s}'}, set: '${event.target.value}']";
        assertThat(advance(start(listener.formatted("body.target.value == \"other\""))))
                .isInstanceOf(Outcome.Unwanted.class);
        assertThat(advance(start(listener.formatted("body.origin.value == 1")))).isInstanceOf(Outcome.Failed.class);
        assertThat(((Outcome.Finished) advance(start(listener.formatted("body.origin == null"))))
                        .result()
                        .asText())
                .isEqualTo("v");
    }

    @Test
    void theShortNamesAreNoFieldsOfTheEvent() {
        assertThat(((Outcome.Finished) advance(start("[set: '${body}']"))).result())
                .hasToString(EVENT.toString());
    }

    @Test
    void likelyPathsFollowTheEvent() {
        assertThat(start(
                                "[property.put: {path: 'a/${body.target.value}', value: 1}, property.get: {path: '${body.x.y}'}]")
                        .likelyPaths(actor(store)))
                .containsExactly(new PropertyPath("main", "a/v"));
    }

    @Test
    void aRestoredRunGoesOnInsideItsLoopsAndTheTextThatItHadCalled() {
        save("inner", "[property.value.get: {path: '%%/${vars.name}', onError: {action: RETRY, wait: 0}}]");
        put("a", "1");
        Outcome first = advance(start("""
                - set: ""
                - foreach: {in: [a, b]}
                - log: at ${vars.item}
                - pipeline.run: {path: '%%/inner', vars: {name: '${vars.item}'}, output: vars.got}
                - set: ${body}${vars.got}
                - foreach.end
                """));
        String checkpoint = ((Outcome.Suspended) first).next().checkpoint();
        save("inner", "[set: changed]");
        put("b", "2");

        Outcome last = advance(
                executions.restore(checkpoint).resume(actor(store)).await().indefinitely());

        assertThat(((Outcome.Finished) last).result().asText()).isEqualTo("12");
        assertThat(last.journal().log())
                .extracting(Journal.Line::level)
                .containsExactly(Level.INFO, Level.INFO, Level.WARN);
        assertThat(last.journal().steps())
                .filteredOn(timing -> timing.command().equals("pipeline.run"))
                .extracting(Journal.Timing::count)
                .containsExactly(2L);
    }

    @Test
    void aFailedRunChangesNothingUntilItsCleanupIsRun() {
        Outcome.Failed failed = (Outcome.Failed) advance(start("""
                - property.schema.put: {path: '%%/lost'}
                - assert: false
                - finally
                - property.schema.put: {path: '%%/tidied'}
                """));
        assertThat(List.of(
                        failed.failure().step(),
                        failed.failure().line(),
                        failed.failure().isTransient()))
                .isEqualTo(List.of(2, 2, false));
        assertThat(names()).isEmpty();

        Outcome end = advance(executions.restore(failed.cleanup().orElseThrow().checkpoint()));

        assertThat(((Outcome.GivenUp) end).failure().detail())
                .isEqualTo(failed.failure().detail());
        assertThat(names()).containsExactly("tidied");
    }

    @Test
    void theLogIsBounded() {
        Journal journal = advance(start("[foreach: {in: [" + "1,".repeat(5000) + "]}, log: a line, foreach.end]"))
                .journal();
        assertThat(journal.log())
                .hasSizeLessThan(2000)
                .last()
                .extracting(Journal.Line::message)
                .asString()
                .contains("The log is full");
    }

    private Execution start(String text) {
        return executions.start(
                pipelines.parse(text.replace("%%", dir)), new PropertyPath("main", at("listener")), "run", EVENT);
    }

    private Outcome advance(Execution execution) {
        Outcome outcome = store.writeForRuns(new Work<>(
                        "main",
                        List.of(),
                        true,
                        transaction -> workers.forCommits(() -> execution.advance(actor(transaction)))))
                .await()
                .indefinitely();
        return outcome instanceof Outcome.Preempted preempted
                ? advance(preempted.next().resume(actor(store)).await().indefinitely())
                : outcome;
    }

    private static Actor actor(Store store) {
        return new Actor(Caller.administrator("admin", "main"), Trace.start(), store);
    }
}
