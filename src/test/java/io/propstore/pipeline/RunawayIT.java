package io.propstore.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.propstore.testing.Service;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged service, with its default limits on memory and a heap of 256 MiB, stops what would never end. */
@Tag("long")
class RunawayIT extends ApiTest {
    private static final String LOOP = "foreach: {in: '${vars.many}'}, ";
    private static final String MANY = "vars: {many: [" + "1,".repeat(1000) + "]}, ";
    private static final String MEGABYTE =
            "body: x, pipeline: [foreach: {in: [" + "1,".repeat(20) + "]}, set: '${body}${body}', foreach.end, ";

    private static Service service;

    @BeforeAll
    static void start() {
        service = new Service()
                .env("PROPSTORE_LIMIT_RUN_READING_TIME", "2s")
                .env("PROPSTORE_LIMIT_BULK_TIME", "2m")
                .start();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Override
    protected Api connect() {
        return service.admin();
    }

    static Stream<String> runaways() {
        return Stream.of(
                "body: x, pipeline: [" + LOOP + "set: '${body}${body}', foreach.end]",
                "body: [1], pipeline: [" + LOOP + "set: {value: ['${body}', '${body}']}, foreach.end]",
                "body: 1, pipeline: [" + LOOP + "set: {value: ['${body}']}, foreach.end]",
                "pipeline: [" + LOOP + "var.set: {key: all, value: ['${vars}', '${vars}']}, foreach.end]",
                "headers: {onError: IGNORE}, pipeline: [" + LOOP.repeat(4) + "log: again, " + "foreach.end, ".repeat(4)
                        + "]",
                "pipeline: [pipeline.run: {path: '%%/twice', onError: IGNORE}]",
                MEGABYTE + LOOP + "var.set: {key: 'v${vars.loop.item.index}', value: '${body}!'}, foreach.end]",
                MEGABYTE + "fields.add: {input: [" + "{},".repeat(1000) + "], copy: '${#root.body}!'}]",
                MEGABYTE + "set: {value: [" + "'${body}!',".repeat(1000) + "]}]");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("runaways")
    void runawaysEndWhileTheServiceKeepsAnswering(String pipeline) {
        save(
                "twice",
                "{headers: {onError: IGNORE}, pipeline: [" + "pipeline.run: {path: '%%/twice'}, ".repeat(4) + "]}");
        CompletableFuture<List<Reply>> runs = CompletableFuture.supplyAsync(
                () -> Together.run(4, number -> attempt("{" + MANY + pipeline + "}")), Together.THREADS);
        do {
            put("alive", "yes");
            assertThat(result("[property.value.get: {path: '%%/alive'}]").asText())
                    .isEqualTo("yes");
        } while (!runs.isDone());
        assertThat(runs.join())
                .allSatisfy(reply -> assertThat(reply.status()).as("%s", reply).isIn(422, 429));
        assertThat(service.log()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void anImportInOneTransactionMayBeLargerThanTheHeap() {
        String value = "x".repeat(1 << 20);
        Iterable<byte[]> lines = () -> IntStream.range(0, 280)
                .mapToObj(number -> "{\"path\":\"" + at("p" + number) + "\",\"value\":\"" + value + "\"}\n")
                .map(line -> line.getBytes(UTF_8))
                .iterator();
        assertThat(api.upload("property.import", BodyPublishers.ofByteArrays(lines), JSON, "strategy", "rollback")
                        .ok()
                        .json()
                        .path("created")
                        .asInt())
                .isEqualTo(280);
        assertThat(service.log()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void aRunawayThatWritesIsTakenBack() {
        attempt(
                        "{" + MANY + MEGABYTE + LOOP + LOOP
                                + "property.schema.put: {path: '%%/${@text.uuid()}', value: '${body}!'}, foreach.end, foreach.end]}")
                .refused(422, "pipeline_failed", "time limit of 5 s");
        assertThat(names()).isEmpty();
        assertThat(service.log()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void largeTextsAreRefused() {
        List<Reply> replies = Together.run(8, number -> attempt("pipeline: [" + "[], ".repeat(400_000) + number + "]"));
        replies.forEach(reply -> reply.refused(400, "invalid_pipeline", "more than 250000 values"));
        attempt("#".repeat(3 << 20)).refused(413, "too_large");
    }

    @Test
    void aSlowRegularExpressionAndAnAliasBombEnd() throws IOException {
        attempt("{" + MANY + MEGABYTE + "set: \"${body * 8 matches '(.*x){500}y'}\"]}")
                .refused(422, "pipeline_failed", "time limit");
        attempt(Files.readString(Path.of("src/test/resources/pipelines/invalid/alias-bomb.yaml")))
                .refused(400, "invalid_pipeline", "aliases");
    }

    @Test
    void jsonWhoseTreeWouldFillTheHeapIsListedButNeverParsed() {
        String dense = "[" + "{},".repeat(2_700_000) + "{}]";
        api.rest("PUT", at("a"), dense, "Content-Type", JSON).ok();
        api.upload("property.attachment.put", dense, JSON, "path", at("a"), "name", "f")
                .ok();
        assertThat(api.call("property.value.list", "pattern", at("a"))
                        .ok()
                        .text()
                        .indexOf(dense))
                .isOne();
        attempt("[property.query: {from: '%%/a'}]").refused(422, "pipeline_failed", "too large");
        attempt("[property.attachment.content: {path: '%%/a', name: f}]").refused(422, "pipeline_failed", "too large");
        api.upload("datastore.write", dense, JSON, "id", "a").refused(413, "too_large", "250000 JSON values");
        assertThat(service.log()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void denseJsonParametersTakeTurns() {
        call("datastore.create", "type", "json", "id", "a", "location", dir);
        String dense = "[" + "{},".repeat(249_000) + "{}]";
        Together.run(16, number -> api.upload("datastore.write", dense, JSON, "id", "a", "location", dir))
                .forEach(reply -> assertThat(reply.status()).as("%s", reply).isIn(200, 429));
        assertThat(value(".datastores/json/a/data")).isEqualTo(dense);
        assertThat(service.log()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void noHostIsAllowedByDefault() {
        try (MockService mock = new MockService(0)) {
            attempt("[http.get: {url: '" + mock.url() + "'}]").refused(403, "forbidden", "not allowed");
            assertThat(mock.received()).isEmpty();
        }
    }
}
