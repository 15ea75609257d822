package io.propstore.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.propstore.access.AccessTest;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.testing.Api;
import io.propstore.testing.EventStream;
import io.propstore.testing.OpenRequest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class HeadersTest extends AccessTest {
    private static final String KEY = "Idempotency-Key";
    private static final String COMMAND = "/api/v3/command/";

    @Inject
    Database database;

    @Test
    void aPartialOrCompressedBodyIsRefusedAndTheValueStays() {
        put("a", "0123456789");
        api.rest("PUT", at("a"), "6789", "Content-Range", "bytes 6-9/10")
                .refused(400, "invalid_parameter", "Content-Range");
        Reply compressed =
                api.rest("PUT", at("a"), "x", "Content-Encoding", "GZIP").refused(415, "unsupported_encoding");
        assertThat(compressed.header("Accept-Encoding")).isEqualTo("identity");
        assertThat(value("a")).isEqualTo("0123456789");
        api.rest("PUT", at("a"), "x", "Content-Encoding", "Identity").ok();
    }

    @Test
    void aBodyThatLacksItsDigestIsNotStored() {
        String md5 = "kAFQmDzST7DWlj99KOF/cg==";
        String sha256 = "sha-256=:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=:";
        api.rest("PUT", at("a"), "abc", "Content-MD5", md5, "Content-Digest", "crc32c=:AAAA:, " + sha256)
                .ok();
        api.rest("PUT", at("a"), "abd", "Content-MD5", md5).refused(400, "invalid_value", "Content-MD5");
        attach("abd", "Content-Digest", sha256).refused(400, "invalid_value", "Content-Digest");
        assertThat(events()).hasSize(1);
        attach("abc", "Content-Digest", sha256).ok();
    }

    @Test
    void aCommandHonoursPreconditionsOrRefusesThem() {
        String tag = "\"" + put("a", "1").get("revision") + "\"";
        String write = COMMAND + "property.put?value=2&path=" + at("a");
        String read = COMMAND + "property.value.get?path=" + at("a");
        assertThat(api.get(read, "If-None-Match", tag).status()).isEqualTo(304);
        api.get(read, "If-Match", "\"0\"").refused(412, "revision_mismatch");
        api.get(write, "If-Match", "\"99999999\"").refused(412, "revision_mismatch");
        api.get(write, "If-None-Match", tag).refused(412, "revision_mismatch");
        api.get(write + "&ifRevision=99999999", "If-Match", tag).refused(412, "revision_mismatch");
        api.get(COMMAND + "property.delete?pattern=" + at("*"), "If-Match", "*")
                .refused(400, "invalid_parameter", "If-Match");
        api.request("POST", "/api/v3/pipeline", "- log: x", "If-Match", tag)
                .refused(400, "invalid_parameter", "If-Match");
        assertThat(value("a")).isEqualTo("1");
        api.get(write, "If-Match", tag).ok();
    }

    @Test
    void everyLineOfAHeaderCounts() throws IOException {
        put("a", "1");
        assertThat(putWithLines("If-None-Match: \"0\"", "If-None-Match: *")).isEqualTo(412);
        assertThat(putWithLines(KEY + ": a" + dir, KEY + ": b" + dir)).isEqualTo(400);
        assertThat(putWithLines("X-Namespace: main", "X-Namespace: other")).isEqualTo(400);
        assertThat(value("a")).isEqualTo("1");
    }

    @Test
    void ifMatchAnyIsDecidedWithinEachOfManyConcurrentWrites() {
        put("a", "0");
        try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 64)
                    .forEach(n -> clients.execute(() -> api.rest("PUT", at("a"), "v" + n, "If-Match", "*")));
        }
        assertThat(events()).hasSize(65);
    }

    @Test
    void anAttachmentIsReadAndWrittenOnTheConditionOfItsOwnTag() {
        put("a", "v");
        attach("none yet", "If-Match", "*").refused(412, "revision_mismatch");
        attach("first", "If-None-Match", "*").ok();
        attach("again", "If-None-Match", "*").refused(412, "revision_mismatch");
        String content = COMMAND + "property.attachment.content?name=n&path=" + at("a");
        String tag = api.get(content).ok().header("ETag");
        Reply known = api.get(content, "If-None-Match", tag, "Range", "bytes=1-");
        assertThat(known.status()).isEqualTo(304);
        assertThat(known.header("ETag")).isEqualTo(tag);

        attach("second", "If-Match", tag).ok();

        attach("third", "If-Match", tag).refused(412, "revision_mismatch");
        api.get(content, "If-Match", tag, "Range", "bytes=1-").refused(412, "revision_mismatch");
        api.get(content.replace("content", "delete"), "If-Match", tag).refused(412, "revision_mismatch");
        assertThat(api.get(content, "If-None-Match", tag).text()).isEqualTo("second");
    }

    @Test
    void aRepeatedPutOrDeleteGetsItsFirstAnswerAndChangesNothing() {
        Reply first = api.rest("PUT", at("a"), "1", KEY, dir, "If-None-Match", "*");
        api.rest("DELETE", at("a"), null, KEY, dir + "d").ok();
        put("a", "2");

        Reply repeat = api.rest("PUT", at("a"), "1", KEY, dir, "If-None-Match", "*");
        api.rest("DELETE", at("a"), null, KEY, dir + "d").ok();

        assertThat(first.status()).isEqualTo(201);
        assertThat(repeat).hasToString(first.toString());
        assertThat(repeat.header("ETag")).isEqualTo(first.header("ETag"));
        api.rest("PUT", at("a"), "other", KEY, dir).refused(400, "invalid_parameter", "another request");
        assertThat(value("a")).isEqualTo("2");
    }

    @Test
    void concurrentRepeatsSendOneEventAndARefusalLeavesTheKeyFree() {
        api.get(COMMAND + "event.send?key=property.created", KEY, dir).refused(400, "invalid_parameter");
        try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 8)
                    .forEach(_ ->
                            clients.execute(() -> api.get(COMMAND + "event.send?key=k&about=" + at("a"), KEY, dir)));
        }
        assertThat(events()).hasSize(1);
    }

    @Test
    void aRepeatedUploadMustHaveTheSameContent() {
        put("a", "v");
        assertThat(attach("abc", KEY, dir).ok().text())
                .isEqualTo(attach("abc", KEY, dir).text());
        attach("abd", KEY, dir).refused(400, "invalid_parameter", "another request");
        assertThat(events()).hasSize(2);
    }

    @Test
    void aRepeatGetsTheSameTokenThoughTheDatabaseDoesNotHoldIt() {
        String create = COMMAND + "iam.token.create?user=" + user().name();
        String token = api.get(create, KEY, dir).ok().json().get("token").asText();

        assertThat(api.get(create, KEY, dir).json().get("token").asText()).isEqualTo(token);
        assertThat(database.session(_ ->
                                new Sql(dir).rows("SELECT result FROM idempotency WHERE key = $1", row -> row.text(0)))
                        .await()
                        .indefinitely())
                .singleElement(STRING)
                .doesNotContain(token);
    }

    @Test
    void aRepeatIsNotToldWhatItsUserMayNoLongerRead() {
        put("secret/a", "classified");
        Member member = user(allow("secret/*", "read"), allow("own/**", "write"));
        Supplier<Reply> request = () ->
                member.api().request("POST", "/api/v3/pipeline", "- property.value.get: " + at("secret/a"), KEY, dir);
        assertThat(request.get().text()).contains("classified");

        regrant(member, allow("**", "read"));
        assertThat(request.get().text()).contains("classified");

        regrant(member, allow("**", "read"), deny("secret/**", "read"));
        request.get().refused(403, "forbidden", "already run");
    }

    @Test
    void answersArePrivateAndVaryByCaller() {
        String tag = api.rest("PUT", at("a"), "v").header("ETag");
        Reply stranger = api.withToken(null).rest("GET", at("a"), null);
        assertThat(List.of(
                        api.rest("GET", at("a"), null),
                        api.rest("GET", at("a"), null, "If-None-Match", tag),
                        api.rest("GET", at("none"), null),
                        api.call("iam.whoami"),
                        stranger))
                .allSatisfy(reply -> {
                    assertThat(reply.header("Vary")).isEqualTo("Authorization, X-Namespace");
                    assertThat(reply.header("Cache-Control")).isEqualTo("private, no-cache");
                });
        assertThat(stranger.header("WWW-Authenticate")).isEqualTo("Bearer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            command/property.get | GET, POST
            pipeline             | POST
            pipeline:a           | POST, PUT
            properties/a         | GET, HEAD, PUT, DELETE
            events               | GET, HEAD
            """)
    void aWrongMethodIsToldTheRightOnes(String route, String allowed) {
        assertThat(api.request("PATCH", "/api/v3/" + route, null)
                        .refused(405, "method_not_allowed")
                        .header("Allow"))
                .isEqualTo(allowed);
    }

    @Test
    void aPipelineIsLookedUpWithTheRightsThatRemainAfterItsBody() throws IOException {
        save("p", "- body.set: classified");
        Member member = user(allow("p", "read"));
        try (OpenRequest request =
                OpenRequest.sending(api, member.token(), "POST /api/v3/pipeline:" + at("p"), "text/plain")) {
            regrant(member);
            assertThat(request.chunk("").status()).isEqualTo(403);
        }
    }

    @Test
    void onlyAValidTraceparentIsContinued() {
        String id = "4bf92f3577b34da6a3ce929d0e0e4736";
        String zero = "0".repeat(32);
        for (String parent : List.of(
                "00-" + id + "-00f067aa0ba902b7-01",
                "00-" + zero + "-00f067aa0ba902b7-01",
                "00-" + id + "-0000000000000000-01",
                "ff-" + id + "-00f067aa0ba902b7-01")) {
            api.rest("PUT", at("a"), "v", "traceparent", parent).ok();
        }
        assertThat(events().stream().map(event -> event.get("traceId").asText()))
                .startsWith(id)
                .containsOnlyOnce(id)
                .doesNotContain(zero);
    }

    @Test
    void anUpgradeToHttp2IsDeclinedSoThatTheClientSendsItsBody() throws IOException {
        try (OpenRequest request = new OpenRequest(
                api,
                Api.ADMIN_TOKEN,
                "PUT /api/v3/properties/" + at("a"),
                "Connection: Upgrade, HTTP2-Settings",
                "Upgrade: h2c",
                "HTTP2-Settings: AAMAAABkAARAAAAAAAIAAAAA",
                "Content-Length: 3000000",
                "Expect: 100-continue")) {
            assertThat(request.status()).isEqualTo(100);
            assertThat(request.send("a".repeat(3_000_000)).status()).isEqualTo(201);
        }
    }

    @Test
    void aMultipartFormIsNoBodyForAPipeline() {
        save("p", "- log: x");
        String form = "--b\r\nContent-Disposition: form-data; name=a\r\n\r\n1\r\n--b--\r\n";
        String type = "multipart/form-data; boundary=b";
        api.request("POST", "/api/v3/pipeline:" + at("p"), form, "Content-Type", type)
                .refused(400, "invalid_value", "multipart");
        api.upload("pipeline.run", form, type, "path", at("p")).refused(400, "invalid_value", "multipart");
    }

    @Test
    void aWatchThatIsCutBeforeItsFirstEventMissesNothing() throws IOException {
        String position = put("a", "1").get("revision").asText();
        try (OpenRequest watch = new OpenRequest(api, Api.ADMIN_TOKEN, "GET /api/v3/events?pattern=" + at("*"))) {
            watch.readUpTo("\nid: ");
            String id = watch.readUpTo("\n\n").strip();
            assertThat(Long.parseLong(id)).isGreaterThanOrEqualTo(Long.parseLong(position));
            position = id;
        }
        put("a", "meanwhile");
        try (EventStream again =
                new EventStream(api.base(), Api.ADMIN_TOKEN, "pattern=" + at("*"), "Last-Event-ID", position)) {
            assertThat(again.next().at("/payload/target/value").asText()).isEqualTo("meanwhile");
        }
    }

    private int putWithLines(String first, String second) throws IOException {
        try (OpenRequest request = new OpenRequest(
                api, Api.ADMIN_TOKEN, "PUT /api/v3/properties/" + at("a"), "Content-Length: 1", first, second)) {
            return request.send("2").status();
        }
    }

    private Reply attach(String content, String... headers) {
        return api.request("POST", COMMAND + "property.attachment.put?name=n&path=" + at("a"), content, headers);
    }
}
