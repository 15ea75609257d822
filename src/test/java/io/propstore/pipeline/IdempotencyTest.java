package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.pipeline.MockService.Answer;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IdempotencyTest extends ApiTest {
    private static final String INCREMENT =
            "property.value.get: {path: '%%/n'}, property.put: {path: '%%/n', value: '${body + 1}'}";

    @Inject
    Database database;

    @Inject
    Idempotency idempotency;

    @BeforeEach
    void startCounter() {
        put("n", 0);
    }

    @Test
    void repeatsGetTheFirstAnswerAlsoWhenTheyComeTogether() {
        List<String> answers = Together.run(
                20,
                number ->
                        send("[" + INCREMENT + ", set: '${@text.uuid()}']").ok().text());
        assertThat(Set.copyOf(answers)).hasSize(1);
        assertThat(value("n")).isEqualTo("1");
    }

    @Test
    void aReadingRunAndAFailureAreAnsweredAgainToo() {
        String read = "[property.value.get: {path: '%%/later'}]";
        String first = send(read).refused(404, "not_found").text();
        put("later", "x");
        assertThat(send(read).refused(404, "not_found").text()).isEqualTo(first);
    }

    @Test
    void aStoredPipelineIsAnsweredAgainAfterItHasGone() {
        save("p", "[" + INCREMENT + "]");
        Supplier<String> run = () -> api.request("POST", "/api/v3/pipeline:" + at("p"), "1", "Idempotency-Key", dir)
                .ok()
                .text();
        assertThat(run.get()).isEqualTo("0");
        call("property.delete", "path", at("p"));
        assertThat(run.get()).isEqualTo("0");
    }

    @Test
    void theSameKeyWithAnotherRequestIsRefused() {
        send("[set: 1]").ok();
        send("[set: 2]").refused(400, "invalid_parameter", "already used with another request");
    }

    @Test
    void aRequestThatNeverRanDoesNotUseUpItsKey() {
        send("[sett: 1]").refused(400, "invalid_pipeline");
        assertThat(send("[set: 1]").ok().text()).isEqualTo("1");
    }

    @Test
    void eachUserHasKeysOfTheirOwn() {
        call("iam.user.put", "name", dir);
        send("[set: 1]").ok();
        api = api.withToken(call("iam.token.create", "user", dir).get("token").asText());
        assertThat(send("[set: 2]").ok().text()).isEqualTo("2");
    }

    @Test
    void aRepeatGoesOnFromTheLastCommitOfAnAttemptThatSeemsDeadWhichThenCommitsNothing() {
        try (MockService mock = MockService.allowed(0)) {
            CompletableFuture<Answer> stalled = new CompletableFuture<>();
            mock.answer(request -> mock.received().size() == 1 ? stalled.join() : Answer.json(200, "1"));
            String pipeline = "[" + INCREMENT + ", http.post: {url: '" + mock.url() + "'}, " + INCREMENT + "]";
            CompletableFuture<Reply> first = CompletableFuture.supplyAsync(() -> send(pipeline), Together.THREADS);
            eventually(1, mock.received()::size);

            change("owner = gen_random_uuid(), lease = 0");
            assertThat(send(pipeline).ok().text()).isEqualTo("1");
            stalled.complete(Answer.json(200, "1"));

            first.join().refused(503, "unavailable", "taken it over");
            assertThat(value("n")).isEqualTo("2");
            assertThat(mock.received().stream()
                            .map(request -> request.header("Idempotency-Key"))
                            .distinct())
                    .hasSize(1);
        }
    }

    @Test
    void aKeyIsForgottenAfterADay() {
        String pipeline = "[" + INCREMENT + "]";
        send(pipeline).ok();
        for (String expected : List.of("0", "1")) {
            change("created = created - 13 * 3600000");
            idempotency.forgetOld().await().indefinitely();
            assertThat(send(pipeline).ok().text()).isEqualTo(expected);
        }
    }

    private Reply send(String pipeline) {
        return api.request("POST", "/api/v3/pipeline", pipeline.replace("%%", dir), "Idempotency-Key", dir);
    }

    private void change(String assignments) {
        database.session(session -> new Sql(dir).execute("UPDATE idempotency SET " + assignments + " WHERE key = $1"))
                .await()
                .indefinitely();
    }
}
