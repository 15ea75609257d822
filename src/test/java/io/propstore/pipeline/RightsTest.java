package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class RightsTest extends ApiTest {
    private static final String READ_SECRET = "[property.value.get: {path: '%%/secret'}]";

    private Api admin;
    private Api user;

    @BeforeEach
    void makeUser() {
        admin = api;
        put("secret", "hidden");
        call(
                "iam.role.put",
                "name",
                dir,
                "grants",
                List.of(Map.of("pattern", at("open/**"), "allow", List.of("read", "write", "manage"))));
        call("iam.user.put", "name", dir, "roles", dir);
        user = api.withToken(call("iam.token.create", "user", dir).get("token").asText());
    }

    @Test
    void aStoredPipelineAddsNoRightsToItsCaller() {
        save("open/p", READ_SECRET);
        assertThat(runBothWays(admin, "open/p")).containsOnly(200);
        assertThat(runBothWays(user, "open/p")).containsOnly(403);
    }

    @Test
    void aCallerAddsNoRightsToAStoredPipelineOrToThoseThatItCalls() {
        save("open/inner", READ_SECRET);
        api = user;
        save("open/p", READ_SECRET);
        save("open/outer", "[pipeline.run: {path: '%%/open/inner'}]");
        assertThat(runBothWays(admin, "open/p")).containsOnly(403);
        assertThat(runBothWays(admin, "open/outer")).containsOnly(403);
    }

    @Test
    void aCallerHasItsOwnRightsBackAfterTheCall() {
        api = user;
        save("open/p", "pipeline: []");
        api = admin;
        assertThat(result("[pipeline.run: {path: '%%/open/p'}, property.value.get: {path: '%%/secret'}]")
                        .asText())
                .isEqualTo("hidden");
    }

    @Test
    void aPipelineThatWritesAPipelineGivesItNoMoreRightsThanItHad() {
        api = user;
        save(
                "open/writer",
                "[property.schema.put: {path: '%%/open/written', type: '" + PIPELINE + "', value: \"" + READ_SECRET
                        + "\"}]");
        assertThat(runBothWays(admin, "open/writer")).containsOnly(200);
        assertThat(runBothWays(admin, "open/written")).containsOnly(403);
    }

    @Test
    void runningAStoredPipelineNeedsTheRightToReadIt() {
        String uuid = save("closed", "pipeline: []").get("uuid").asText();
        assertThat(runBothWays(user, "closed")).containsOnly(403);
        user.request("POST", "/api/v3/pipeline:uuid:" + uuid, null).refused(404, "not_found");
    }

    @Test
    void anOutsideCallNeedsAGrantOfCallerAndAuthor() {
        try (MockService mock = MockService.allowed(0)) {
            String pipeline = "[http.get: {url: '" + mock.url() + "'}]";
            user.pipeline(pipeline).refused(403, "forbidden", "http.get");
            api = user;
            save("open/p", pipeline);
            assertThat(runBothWays(admin, "open/p")).containsOnly(403);
            assertThat(mock.received()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v3/pipeline:", "/api/v3/command/pipeline.run?path="})
    void aRunThatWaitsNoticesThatItsUserIsGone(String route) {
        api = user;
        save(
                "open/slow",
                "[property.schema.put: {path: '%%/open/begun'}, assert: {true: false, onError: {action: RETRY, times: 1000, wait: 20ms}}]");
        CompletableFuture<Reply> run = CompletableFuture.supplyAsync(
                () -> user.request("POST", route + at("open/slow"), null), Together.THREADS);
        eventually(List.of("open/begun", "open/slow"), this::names);
        admin.call("iam.user.delete", "name", dir).ok();
        run.join().refused(401, "unauthenticated");
    }

    private List<Integer> runBothWays(Api caller, String name) {
        return List.of(
                caller.request("POST", "/api/v3/pipeline:" + at(name), null).status(),
                caller.pipeline("[pipeline.run: {path: '" + at(name) + "'}]").status());
    }
}
