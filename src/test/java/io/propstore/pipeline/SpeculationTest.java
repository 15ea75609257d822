package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.access.AccessTest;
import io.propstore.access.Caller;
import io.propstore.event.Trace;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.propstore.property.Store;
import io.propstore.property.Work;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A long segment leaves the head, and whatever is written meanwhile, it commits as if it had run in one piece. */
@QuarkusTest
@Tag("long")
class SpeculationTest extends AccessTest {
    /** Far longer than a time slice, and far from the limits. */
    private static final String LONG = """
            - foreach: {in: "${@property.value('%%/numbers')}", as: a}
            - foreach: {in: "${@property.value('%%/numbers')}", as: b}
            - var.set: {key: product, value: "${vars.a * vars.b}"}
            - foreach.end:
            - foreach.end:
            """;

    private static final String COUNTING = """
            - var.set: {key: count, value: "${@property.value('%%/count')}"}
            - property.schema.put: {path: "%%/before", existStrategy: error}
            """ + LONG + """
            - property.put: {path: "%%/count", value: "${vars.count + 1}"}
            """;

    @Inject
    Pipelines pipelines;

    @Inject
    Executions executions;

    @Inject
    Workers workers;

    @Inject
    SharedStore store;

    @BeforeEach
    void putInputs() {
        put("numbers", IntStream.range(0, 250).boxed().toList());
        put("count", 1);
    }

    @Test
    void itsChangesAreReplayedAfterTheWritesThatPassed() {
        Execution speculated = speculate(COUNTING + "- set: ${@date.timestamp()}");
        assertThat(value("before")).isNull();
        long passed = put("other", "x").get("revision").asLong();
        long now = System.currentTimeMillis();

        Outcome.Finished finished = (Outcome.Finished) advance(speculated);

        assertThat(finished.result().asLong()).as("computed before the replay").isLessThanOrEqualTo(now);
        assertThat(value("count")).isEqualTo("2");
        assertThat(get("before").get("revision").asLong()).isGreaterThan(passed);
    }

    @Test
    void itRunsAgainIfWhatItReadHasChanged() {
        Execution speculated = speculate(COUNTING);
        put("count", 10);

        assertThat(advance(speculated)).isInstanceOf(Outcome.Finished.class);
        assertThat(value("count")).isEqualTo("11");
    }

    @Test
    void itRunsAgainIfAListThatItReadHasChanged() {
        put("list/a", "a");
        Execution speculated = speculate("- property.list: {pattern: '%%/list/*'}\n" + LONG
                + "- property.put: {path: '%%/count', value: '${body.size()}'}");
        put("list/b", "b");

        advance(speculated);
        assertThat(value("count")).isEqualTo("2");
    }

    @Test
    void aWriteThatIsNowRefusedFailsTheRun() {
        Execution speculated = speculate(COUNTING);
        put("before", "taken");

        assertThat(((Outcome.Failed) advance(speculated)).failure().code()).isEqualTo(ErrorCode.ALREADY_EXISTS);
        assertThat(value("count")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- property.schema.put: {path: '%%/new', output: body}\n- set: ${body.revision}",
                "- property.schema.put: {path: '%%/new'}\n- property.get: {path: '%%/new'}\n- set: ${body.revision}",
                "- property.schema.put: {path: '%%/new'}\n- property.list: {pattern: '%%/ne*'}\n- set: ${body[0].revision}"
            })
    void itSeesTheTrueRevisionsOfItsOwnWrites(String steps) {
        Execution speculated = speculate(LONG + steps);
        put("other", "x");

        assertThat(((Outcome.Finished) advance(speculated)).result().asLong())
                .isEqualTo(get("new").get("revision").asLong());
    }

    @Test
    void itsOwnReplayedWriteIsNotTakenForSomeoneElses() {
        Execution speculated = speculate(COUNTING + "- finally:\n- property.put: {path: '%%/count', value: 7}");
        put("other", "x");

        advance(((Outcome.Suspended) advance(speculated)).next());
        assertThat(value("count")).isEqualTo("7");
    }

    @Test
    void itLosesTheRightsThatACalledPipelinesAuthorLosesMeanwhile() {
        Member author = user(everything("**"));
        author.call(
                        "property.schema.put",
                        "path",
                        at("inner"),
                        "type",
                        PIPELINE,
                        "value",
                        "[property.schema.put: {path: '" + at("out") + "'}]")
                .ok();
        Execution speculated = speculate(LONG + "- pipeline.run: {path: '%%/inner'}");
        regrant(author, allow("**", "read"));

        assertThat(((Outcome.Failed) advance(speculated)).failure().code()).isEqualTo(ErrorCode.FORBIDDEN);
        assertThat(names("out")).isEmpty();
    }

    @Test
    void aListThatHasNotChangedIsReplayed() {
        put("list/a", "a");
        Execution speculated = speculate("- property.list: {pattern: '%%/list/*'}\n" + LONG
                + "- property.put: {path: '%%/count', value: '${body.size()}'}\n- set: ${@date.timestamp()}");
        put("other", "x");
        long now = System.currentTimeMillis();

        assertThat(((Outcome.Finished) advance(speculated)).result().asLong())
                .as("computed before the replay")
                .isLessThanOrEqualTo(now);
    }

    @Test
    void itRunsAgainIfItWentOnAfterAQueryThatFailed() {
        put("list/a", "a");
        Execution speculated = speculate("""
                - set: {value: [0]}
                - property.query: {from: "%%/list/*", type: "*", select: "7 / (length(value) - 1)", onError: IGNORE}
                """ + LONG + "- property.put: {path: '%%/count', value: '${body[0]}'}");
        put("list/a", "ab");

        assertThat(advance(speculated)).isInstanceOf(Outcome.Finished.class);
        assertThat(value("count")).isEqualTo("7");
    }

    private Execution speculate(String text) {
        Outcome first = advance(executions.start(
                pipelines.parse(text.replace("%%", dir)), new PropertyPath("main", at("job")), "run", null));
        return ((Outcome.Preempted) first).next().resume(actor(store)).await().indefinitely();
    }

    private Outcome advance(Execution execution) {
        return store.writeForRuns(new Work<>(
                        "main",
                        List.of(),
                        true,
                        transaction -> workers.forCommits(() -> execution.advance(actor(transaction)))))
                .await()
                .indefinitely();
    }

    private static Actor actor(Store store) {
        return new Actor(Caller.administrator("admin", "main"), Trace.start(), store);
    }
}
