package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.pipeline.MockService.Answer;
import io.propstore.pipeline.MockService.Received;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class OutsideCallsTest extends ApiTest {
    private MockService mock;

    @BeforeEach
    void startMock() {
        mock = MockService.allowed(0);
    }

    @AfterEach
    void stopMock() {
        mock.close();
    }

    @Override
    protected Reply attempt(String pipeline) {
        return super.attempt(pipeline.replace("@@", mock.url()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http.get: {url: '@@/a'}                         | GET    | ''      |
            http.delete: {url: '@@/a'}                      | DELETE | ''      |
            http.post: {url: '@@/a'}                        | POST   | {"n":1} | application/json
            http.put: {url: '@@/a', body: 0123}             | PUT    | 0123    | text/plain; charset=utf-8
            http.patch: {url: '@@/a', input: ['${body.n}']} | PATCH  | [1]     | application/json
            """)
    void aCallSendsItsBodyAndAnswersTheResponse(String step, String method, String body, String type) {
        assertThat(result("{body: {n: 1}, pipeline: [" + step + "]}")).hasToString("{\"ok\":true}");
        Received request = mock.received().get(0);
        assertThat(Arrays.asList(request.method(), request.body(), request.header("Content-Type")))
                .containsExactly(method, body, type);
    }

    @Test
    void aCallIsACommandOfItsOwn() {
        assertThat(api.upload("http.post", "[1]", JSON, "url", mock.url()).ok().text())
                .isEqualTo("{\"ok\":true}");
        assertThat(mock.received().get(0).body()).isEqualTo("[1]");
    }

    @Test
    void insertedTextStaysText() {
        result(
                "{body: 'a/b?c=d&e #é', pipeline: [http.get: {url: '@@/x/${body}?q=${body}', headers: {X-Count: 007}}]}");
        String encoded = "a%2Fb%3Fc%3Dd%26e%20%23%C3%A9";
        assertThat(mock.received().get(0).target()).isEqualTo("/x/" + encoded + "?q=" + encoded);
        assertThat(mock.received().get(0).header("X-Count")).isEqualTo("007");

        attempt("{body: .., pipeline: [http.get: {url: '@@/x/${body}/y'}]}")
                .refused(400, "invalid_parameter", "would change its path");
        attempt("[http.get: '" + mock.address() + "/x']").refused(400, "invalid_parameter", "Start it with http://");
        attempt("{body: \"a\\r\\nX-Admin: yes\", pipeline: [http.get: {url: '@@', headers: {X-Name: '${body}'}}]}")
                .refused(400, "invalid_parameter", "one line");
        assertThat(mock.received()).hasSize(1);
    }

    @Test
    void aHostThatIsNotAllowedIsNotCalledAndNothingCommits() {
        try (MockService other = new MockService(0)) {
            attempt("[property.schema.put: {path: '%%/a'}, http.get: {url: '" + other.url() + "'}]")
                    .refused(403, "forbidden", "PROPSTORE_HTTP_ALLOW");
            assertThat(names()).isEmpty();
            attempt("[http.get: {url: '@@@" + other.address() + "'}]").refused(400, "invalid_parameter", "user name");
            mock.answer(request -> Answer.redirect(302, other.url()));
            attempt("[http.get: {url: '@@'}]").refused(403, "forbidden", other.address());
            assertThat(other.received()).isEmpty();
        }
    }

    @Test
    void redirectsAreFollowedAFewTimes() {
        mock.answer(request -> switch (request.target()) {
            case "/a/first" -> Answer.redirect(307, "second");
            case "/a/second" -> Answer.redirect(303, "/done");
            case "/done" -> Answer.json(200, "7");
            default -> Answer.redirect(302, "/again");
        });
        assertThat(result("[http.post: {url: '@@/a/first', body: x}]").asInt()).isEqualTo(7);
        assertThat(mock.received())
                .extracting(request -> request.method() + request.body())
                .containsExactly("POSTx", "POSTx", "GET");
        attempt("[http.get: {url: '@@/again'}]").refused(422, "pipeline_failed", "after 5 redirects");
    }

    @Test
    void aSecretGoesToItsHostAlone() {
        call("secret.put", "name", dir, "host", mock.address(), "header", "X-Key", "value", "open-sesame");
        try (MockService other = MockService.allowed(1)) {
            mock.answer(request -> Answer.redirect(307, other.url()));
            result("[http.get: {url: '@@', secret: '%%', headers: {Authorization: mine}}]");
            assertThat(mock.received().get(0).header("X-Key")).isEqualTo("open-sesame");
            assertThat(other.received().get(0).headers()).doesNotContainKeys("X-Key", "Authorization");

            attempt("[http.get: {url: '" + other.url() + "', secret: '%%'}]").refused(403, "forbidden", "is not for");
            assertThat(other.received()).hasSize(1);
        }
        mock.answer(request -> Answer.json(401, request.header("X-Key")));
        assertThat(attempt("[http.get: {url: '@@', secret: '%%'}]")
                        .refused(422, "pipeline_failed", "401")
                        .text())
                .doesNotContain("sesame");
        mock.answer(request -> Answer.json(200, "[\"blå\", \"" + request.header("X-Key") + "\"]"));
        assertThat(result("[http.get: {url: '@@', secret: '%%'}]").toString()).isEqualTo("[\"blå\",\"(secret)\"]");
        mock.answer(request -> new Answer(200, "packed", Map.of("Content-Encoding", "gzip")));
        attempt("[http.get: {url: '@@', secret: '%%'}]").refused(422, "pipeline_failed", "cannot be masked");
    }

    @Test
    void theKeyIsTheSameForARetryAndDiffersBetweenStepsIterationsAndRuns() {
        mock.answer(request -> Answer.json(mock.received().size() == 1 ? 503 : 200, "1"));
        String pipeline =
                "[foreach: {in: [1, 2]}, http.get: {url: '@@', onError: {action: RETRY, wait: 0}}, foreach.end, http.get: {url: '@@'}]";
        result(pipeline);
        result(pipeline);
        List<String> keys = mock.received().stream()
                .map(request -> request.header("Idempotency-Key"))
                .toList();
        assertThat(keys.get(0)).isEqualTo(keys.get(1));
        assertThat(keys.subList(1, keys.size())).hasSize(6).doesNotHaveDuplicates();
    }

    @Test
    void aFailedCallSaysWhyAndLeavesWhatCameBefore() {
        mock.answer(request -> Answer.json(404, "no such order"));
        attempt("[property.schema.put: {path: '%%/a'}, http.get: {url: '@@/x?token=t'}]")
                .refused(422, "pipeline_failed", "/x' answered 404: 'no such order'");
        assertThat(names()).containsExactly("a");
        mock.answer(request -> Answer.json(200, "{"));
        attempt("[http.get: {url: '@@'}]").refused(422, "pipeline_failed", "cannot be read");
        mock.answer(request -> Answer.json(200, " ".repeat((8 << 20) + 1)));
        attempt("[http.get: {url: '@@'}]").refused(413, "too_large", "http-response");
        CompletableFuture<Answer> late = new CompletableFuture<>();
        mock.answer(request -> late.join());
        attempt("[http.get: {url: '@@', timeout: 50ms}]").refused(422, "pipeline_failed", "not answered within 50 ms");
        late.complete(Answer.json(200, "1"));
        mock.close();
        attempt("[http.get: {url: '@@'}]").refused(422, "pipeline_failed", "could not be reached");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "property.value.get: {path: '%%/n'}",
                "property.list: {pattern: '%%/*'}",
                "set: '${@property.value(\"%%/n\")}'",
                "set: '${@property.values(\"%%/*\")}'"
            })
    void whatSomeoneElseChangedDuringACallCannotBeWrittenOver(String read) {
        put("n", 1);
        changeDuringCall();
        attempt("[" + read + ", http.get: {url: '@@'}, property.put: {path: '%%/n', value: 2}]")
                .refused(412, "revision_mismatch", "step 3");
        assertThat(value("n")).isEqualTo("100");
    }

    @Test
    void whatWasMissingAndWasCreatedDuringACallCannotBeWrittenOver() {
        changeDuringCall();
        attempt(
                        "[property.exists: {path: '%%/n'}, http.get: {url: '@@'}, property.schema.put: {path: '%%/n', value: 2}]")
                .refused(412, "revision_mismatch");
    }

    @Test
    void aRunMayWriteWhatItAloneChangedOrHasReadAgainOrNeverRead() {
        put("n", 1);
        String get = "property.value.get: {path: '%%/n'}, ";
        String put = "property.put: {path: '%%/n', value: '${body + 1}'}, ";
        String call = "http.get: {url: '@@', output: vars.ignored}, ";
        result("[" + get + put + call + put + "]");
        assertThat(value("n")).isEqualTo("2");
        changeDuringCall();
        result("[" + get + call + get + put + "]");
        assertThat(value("n")).isEqualTo("101");
        result("[set: 6, " + put + call + put + "]");
        assertThat(value("n")).isEqualTo("7");
    }

    @Test
    void aLoneCallIsRepeatedWithTheSameKeyUntilItHasSucceeded() {
        Supplier<Reply> send = () -> api.request(
                "POST",
                "/api/v3/command/http.post",
                "body=1&url=" + mock.url(),
                "Content-Type",
                "application/x-www-form-urlencoded",
                "Idempotency-Key",
                dir);
        mock.answer(_ -> MockService.Answer.json(503, "{}"));
        assertThat(send.get().status()).isNotEqualTo(200);
        mock.answer(_ -> MockService.Answer.json(200, "[1]"));

        assertThat(List.of(send.get().ok().text(), send.get().ok().text())).containsOnly("[1]");
        assertThat(mock.received())
                .extracting(request -> request.header("Idempotency-Key"))
                .hasSize(2)
                .doesNotContainNull()
                .containsOnly(mock.received().getFirst().header("Idempotency-Key"));
    }

    private void changeDuringCall() {
        mock.answer(request -> Answer.json(200, put("n", 100).toString()));
    }
}
