package io.propstore.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.access.AccessTest;
import io.propstore.pipeline.MockService;
import io.propstore.testing.Api;
import io.propstore.testing.EventStream;
import io.propstore.testing.OpenRequest;
import io.propstore.testing.Reply;
import io.propstore.testing.Service;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Takes a user's rights away in the middle of each kind of long request, and lets clients stall, on the packaged service. */
@Tag("long")
class RevocationIT extends AccessTest {
    private static final String COMMAND = "/api/v3/command/";
    private static final String ORIGIN = "https://app.example";
    private static final int REQUESTS = 32;

    /** Far more than the sockets between the service and a client can hold. */
    private static final int VALUES = 48;

    private static final int VALUE_BYTES = 500_000;
    private static final Map<String, Object> READ_LARGE = Map.of("pattern", "large/**", "allow", List.of("read"));

    private static Service service;
    private static MockService outside;

    enum Loss {
        TOKEN(401),
        USER(401),
        GRANTS(403);

        private final int status;

        Loss(int status) {
            this.status = status;
        }
    }

    @BeforeAll
    static void start() {
        outside = new MockService(0);
        service = new Service()
                .env("PROPSTORE_HTTP_ALLOW", outside.address())
                .env("PROPSTORE_LIMIT_STALL", "8s")
                .env("PROPSTORE_LIMIT_REQUESTS", Integer.toString(REQUESTS))
                .env("QUARKUS_HTTP_CORS_ENABLED", "true")
                .env("QUARKUS_HTTP_CORS_ORIGINS", ORIGIN)
                .start();
        Api admin = service.admin();
        for (int index = 0; index < VALUES; index++) {
            admin.rest("PUT", "large/" + index, "\"" + "x".repeat(VALUE_BYTES) + "\"", "Content-Type", JSON)
                    .ok();
        }
        admin.upload(
                        "property.attachment.put",
                        new byte[VALUES * VALUE_BYTES],
                        "image/png",
                        "path",
                        "large/0",
                        "name",
                        "n")
                .ok();
    }

    @AfterAll
    static void stop() {
        outside.close();
        service.close();
    }

    @Override
    protected Api connect() {
        return service.admin();
    }

    @ParameterizedTest
    @EnumSource
    void anImportAnUploadAndASlowPutEndWithoutAnotherByteAndStoreNothing(Loss loss) throws IOException {
        put("a", "the administrator's");
        Member member = user(everything("**"));
        try (OpenRequest importing = sending(member, "POST " + COMMAND + "property.import?strategy=update");
                OpenRequest upload =
                        sending(member, "POST " + COMMAND + "property.attachment.put?name=n&path=" + at("a"));
                OpenRequest slowPut = sending(member, "PUT /api/v3/properties/" + at("a"))) {
            importing.chunk("{\"path\": \"" + at("a") + "\", \"value\": ");
            upload.chunk("some");
            slowPut.chunk("some");

            take(loss, member);

            assertThat(List.of(importing.status(), upload.status(), slowPut.status()))
                    .containsOnly(loss.status);
        }
        assertThat(events()).hasSize(1);
    }

    @Test
    void eachCommitHasThePresentRightsAndNeedsNoOthers() throws IOException {
        Member member = user(everything("kept/**"), everything("lost/**"));
        try (OpenRequest lostPut = sending(member, "PUT /api/v3/properties/" + at("lost/a"));
                OpenRequest keptPut = sending(member, "PUT /api/v3/properties/" + at("kept/a"));
                OpenRequest importing = sending(member, "POST " + COMMAND + "property.import")) {
            regrant(member, everything("kept/**"));

            assertThat(lostPut.chunk("v").chunk("").status()).isEqualTo(403);
            assertThat(keptPut.chunk("v").chunk("").status()).isEqualTo(201);
            assertThat(importing
                            .chunk("{\"path\": \"" + at("lost/b") + "\"}\n")
                            .chunk("")
                            .status())
                    .isEqualTo(403);
        }
        assertThat(names()).containsExactly("kept/a");
    }

    @ParameterizedTest
    @EnumSource
    void everyLongAnswerIsBrokenOff(Loss loss) throws IOException {
        for (String command : List.of(
                "property.list?pattern=large/*",
                "property.export?pattern=large/*",
                "property.query?from=large/*",
                "event.list?pattern=large/*",
                "property.attachment.content?path=large/0&name=n")) {
            Member member = user(READ_LARGE);
            try (OpenRequest reading =
                    new OpenRequest(api, member.token(), "GET " + COMMAND + command, "Connection: close")) {
                assertThat(reading.status()).as(command).isEqualTo(200);

                take(loss, member);

                assertThat(reading.rest().length).as(command).isLessThan(VALUES * VALUE_BYTES / 2);
            }
        }
    }

    @Test
    void aLongAnswerOutlastsTheLossOfRightsThatItDoesNotUse() throws IOException {
        for (String command :
                List.of("property.list?pattern=large/*", "property.attachment.content?path=large/0&name=n")) {
            Member member = user(READ_LARGE, everything("**"));
            try (OpenRequest reading =
                    new OpenRequest(api, member.token(), "GET " + COMMAND + command, "Connection: close")) {
                assertThat(reading.status()).isEqualTo(200);

                regrant(member, READ_LARGE);

                assertThat(reading.rest().length).as(command).isGreaterThanOrEqualTo(VALUES * VALUE_BYTES);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWatchGetsNoLaterEvent(Loss loss) throws IOException {
        Member member = user(allow("**", "read"));
        try (EventStream watch = new EventStream(api.base(), member.token(), "pattern=" + at("*"))) {
            take(loss, member);
            put("a", "later");
            if (loss == Loss.GRANTS) {
                take(Loss.USER, member);
            }

            assertThat(watch.next().path("code").asText()).isEqualTo("unauthenticated");
            assertThat(watch.next()).isNull();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPipelineWritesNothingAfterItsOutsideCall(Loss loss) {
        Member member = user(everything("**"), wholeNamespace("http.get"));
        outside.answer(_ -> {
            take(loss, member);
            return MockService.Answer.json(200, "1");
        });

        Reply reply = member.api()
                .pipeline("[http.get: {url: '%s'}, property.schema.put: {path: %s}]".formatted(outside.url(), at("a")));

        assertThat(reply.status()).as("%s", reply).isEqualTo(loss.status);
        assertThat(names()).isEmpty();
    }

    @Test
    void bodiesThatNeverComeTakeOnlyOneUsersShareAndOnlyForAWhile() throws IOException {
        Member idle = user();
        Member other = user(everything("**"));
        List<OpenRequest> open = new ArrayList<>();
        List<Integer> statuses = new ArrayList<>();
        while (open.size() < REQUESTS) {
            open.add(new OpenRequest(
                    api,
                    idle.token(),
                    "PUT /api/v3/properties/" + at("a"),
                    "Content-Length: 1",
                    "Expect: 100-continue"));
            statuses.add(open.getLast().status());
        }

        assertThat(statuses).startsWith(100).endsWith(429);
        other.api().rest("PUT", at("a"), "v").ok();
        assertThat(new String(open.getFirst().rest(), UTF_8))
                .startsWith("HTTP/1.1 400")
                .contains("too slowly");
        for (OpenRequest request : open) {
            request.close();
        }
        idle.call("iam.whoami").ok();
    }

    @Test
    void anErrorKeepsTheHeadersForCors() {
        assertThat(List.of(
                        api.rest("GET", at("none"), null, "Origin", ORIGIN),
                        api.withToken("wrong").rest("GET", at("none"), null, "Origin", ORIGIN)))
                .allSatisfy(reply ->
                        assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo(ORIGIN))
                .extracting(Reply::status)
                .containsExactly(404, 401);
    }

    private OpenRequest sending(Member member, String methodAndTarget) throws IOException {
        return OpenRequest.sending(api, member.token(), methodAndTarget, "text/plain");
    }

    private void take(Loss loss, Member member) {
        switch (loss) {
            case TOKEN -> call("iam.token.revoke", "id", member.tokenId());
            case USER -> call("iam.user.delete", "name", member.name());
            case GRANTS -> regrant(member);
        }
    }
}
