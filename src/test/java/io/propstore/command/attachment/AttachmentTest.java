package io.propstore.command.attachment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.json.Json;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class AttachmentTest extends ApiTest {
    private static final String BINARY = "application/octet-stream";
    private static final String MULTIPART = "multipart/form-data; boundary=XyZ";

    @BeforeEach
    void createTheProperty() {
        put("a", "v");
    }

    @ParameterizedTest
    @CsvSource({"iso-8859-1, iso-8859-1", "utf-16, utf-16", "utf-8, iso-8859-1"})
    void aPipelineReadsTextInItsCharset(String written, String declared) {
        byte[] bytes = "grüß".getBytes(Charset.forName(written));
        api.upload("property.attachment.put", bytes, "text/csv; charset=" + declared, "path", at("a"), "name", "f")
                .ok();

        assertThat(result("[property.attachment.content: {path: '%%/a', name: f}]")
                        .asText())
                .isEqualTo("grüß");
    }

    @Test
    void anUploadIsOneEventAndComesBackAsItWent() {
        byte[] bytes = noise(11 << 20);

        JsonNode written = api.upload(
                        "property.attachment.put", bytes, "video/mp4", "path", at("a"), "name", "ä \"b\".mp4")
                .ok()
                .json();
        Reply content = content("a", "ä \"b\".mp4").ok();

        assertThat(content.bytes()).isEqualTo(bytes);
        assertThat(content.header("Content-Type")).isEqualTo("video/mp4");
        assertThat(content.header("Content-Security-Policy")).isEqualTo("sandbox");
        assertThat(content.header("Content-Disposition")).endsWith("%C3%A4%20%22b%22.mp4");
        String checksum = checksum(Arrays.copyOf(bytes, 10 << 20), Arrays.copyOfRange(bytes, 10 << 20, bytes.length));
        assertThat(call("property.attachment.list", "path", at("a")))
                .containsExactly(Json.tree(Map.of(
                        "name",
                        "ä \"b\".mp4",
                        "contentType",
                        "video/mp4",
                        "length",
                        bytes.length,
                        "chunks",
                        2,
                        "checksum",
                        checksum)));
        assertThat(events())
                .hasSize(2)
                .last()
                .extracting(event -> event.get("revision"))
                .isEqualTo(written.get("revision"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bytes=1-3   | 206 | bcd   | bytes 1-3/5
            bytes=3-    | 206 | de    | bytes 3-4/5
            bytes=-2    | 206 | de    | bytes 3-4/5
            bytes=-9    | 206 | abcde | bytes 0-4/5
            bytes=4-99999999999999999999 | 206 | e | bytes 4-4/5
            bytes=5-    | 416 | ''    | bytes */5
            bytes=-0    | 416 | ''    | bytes */5
            bytes=3-1   | 200 | abcde |
            bytes=0-0,2-2 | 200 | abcde |
            """)
    void aRangeIsHonoured(String range, int status, String text, String contentRange) {
        open();
        List.of("ab", "cd", "e").forEach(chunk -> chunk(chunk).ok());
        close("ab", "cd", "e").ok();

        Reply reply = content("a", "f", "Range", range);

        assertThat(List.of(reply.status(), reply.text())).containsExactly(status, text);
        assertThat(reply.header("Content-Range")).isEqualTo(contentRange);
    }

    @Test
    void aDownloadResumesOnlyOnTheSameContent() {
        upload("first").ok();
        String tag = content("a", "f").header("ETag");
        assertThat(content("a", "f", "Range", "bytes=2-", "If-Range", tag).text())
                .isEqualTo("rst");

        upload("second").ok();

        assertThat(content("a", "f", "Range", "bytes=2-", "If-Range", tag).text())
                .isEqualTo("second");
    }

    @Test
    void chunksReplaceTheContentOnlyWhenTheyAreClosed() {
        upload("earlier").ok();
        open("length", 5);
        chunk("wrong", "index", 2).ok();
        chunk("ab", "index", 0).ok();
        close("ab", "wrong").refused(400, "invalid_value", "Chunk 1");
        chunk("cd", "index", 1).ok();
        close("ab", "cd", "wrong").refused(400, "invalid_value", "length");
        chunk("e", "index", 2).ok();
        close("ab", "cd", "f").refused(400, "invalid_value", "checksum");
        assertThat(content("a", "f").text()).isEqualTo("earlier");

        close("ab", "cd", "e").ok();
        close("ab", "cd", "e").ok();

        assertThat(content("a", "f").text()).isEqualTo("abcde");
        assertThat(events()).hasSize(3);
        Reply second = api.call("property.attachment.chunk.content", "path", at("a"), "name", "f", "index", 1)
                .ok();
        assertThat(List.of(second.text(), second.header("Digest")))
                .containsExactly("cd", "md5=" + md5("cd".getBytes(UTF_8)));
        chunk("late").refused(404, "not_found", "open upload");
    }

    @Test
    void halfAnUploadIsNotServedAsContent() {
        open();
        assertThat(content("a", "f").ok().bytes()).isEmpty();
        chunk("ab").ok();

        content("a", "f").refused(404, "not_found", "not finished");
        assertThat(call("property.attachment.get", "path", at("a"), "name", "f")
                        .get("chunks")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aLengthOfZeroReplacesContentWithNothing() {
        upload("earlier").ok();
        upload("", "length", 0).ok();

        assertThat(content("a", "f").ok().bytes()).isEmpty();
    }

    @Test
    void aRefusedUploadChangesNothing() {
        upload("earlier").ok();

        upload("abc", "length", 4).refused(400, "invalid_value", "length");
        upload("abc", "length", 1L << 40).refused(413, "too_large");
        upload("abc", "ifRevision", 1L << 40).refused(412, "revision_mismatch");
        api.upload("property.attachment.put", "x", BINARY, "path", at("none"), "name", "f")
                .refused(404, "not_found");
        api.upload("property.attachment.put", "x", BINARY, "path", at("a"), "name", "a\nb")
                .refused(400, "invalid_parameter", "name");
        open();
        chunk(noise((10 << 20) + 1)).refused(413, "too_large");
        chunk("x", "index", 1L << 40).refused(413, "too_large");
        chunk("").refused(400, "invalid_value", "empty");
        call("property.lock.put", "path", at("a"), "type", "global");
        upload("abc").refused(423, "locked");
        chunk("abc").refused(423, "locked");
        api.call("property.attachment.delete", "path", at("a"), "name", "f").refused(423, "locked");

        assertThat(content("a", "f").text()).isEqualTo("earlier");
    }

    @Test
    void attachmentsFollowTheirPropertyButNotACopy() {
        upload("bytes").ok();

        call("property.move", "path", at("a"), "to", at("b"));
        call("property.copy", "path", at("b"), "to", at("c"));
        call("property.delete", "path", at("b"), "trashBin", true);
        content("b", "f").refused(404, "not_found");
        call("property.restore", "path", at("b"));

        assertThat(content("b", "f").text()).isEqualTo("bytes");
        content("c", "f").refused(404, "not_found", "no attachment");
        call("property.attachment.delete", "path", at("b"), "name", "f");
        api.call("property.attachment.delete", "path", at("b"), "name", "f").refused(404, "not_found");
    }

    @Test
    void partsBecomeAttachmentsTogether() {
        String body = part("filename=\"ü;1.txt\"; name=\"file\"\r\nContent-Type: text/plain", "one\r\n--Xy\r")
                + part("name=file; filename*=UTF-8''%C3%A9", "") + "--XyZ--\r\n";

        api.upload("property.attachment.put", body, MULTIPART, "path", at("a")).ok();

        assertThat(content("a", "ü;1.txt").text()).isEqualTo("one\r\n--Xy\r");
        assertThat(content("a", "ü;1.txt").header("Content-Type")).isEqualTo("text/plain");
        assertThat(content("a", "é").ok().bytes()).isEmpty();
        assertThat(events()).hasSize(2);
    }

    @Test
    void aFaultyMultipartBodyAttachesNothing() {
        String first = part("name=\"file\"; filename=\"1\"", "one");
        Function<String, Reply> send = body -> api.upload("property.attachment.put", body, MULTIPART, "path", at("a"));

        send.apply(first + "--XyZ\r\n").refused(400, "invalid_value", "closing boundary");
        send.apply(first + first + "--XyZ--\r\n").refused(400, "invalid_parameter", "Two parts");
        send.apply(first + part("name=\"other\"", "") + "--XyZ--\r\n").refused(400, "invalid_parameter", "other");
        send.apply(first + "--XyZ\r\nX: " + "x".repeat(200_000)).refused(400, "invalid_value", "outside");
        send.apply("--XyZ--\r\n").refused(400, "invalid_value", "no part");

        assertThat(call("property.attachment.list", "path", at("a"))).isEmpty();
    }

    @Test
    void aChunkMayComeAsAPart() {
        open();
        api.upload(
                        "property.attachment.chunk.put",
                        part("name=\"file\"", "ab") + "--XyZ--",
                        MULTIPART,
                        "path",
                        at("a"),
                        "name",
                        "f")
                .ok();

        close("ab").ok();
    }

    private static String part(String disposition, String content) {
        return "--XyZ\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + content + "\r\n";
    }

    private Reply upload(Object body, Object... more) {
        return send("property.attachment.put", body, more);
    }

    private void open(Object... more) {
        upload("", more).ok();
    }

    private Reply chunk(Object body, Object... more) {
        return send("property.attachment.chunk.put", body, more);
    }

    private Reply send(String command, Object body, Object... more) {
        return api.upload(
                command,
                body,
                BINARY,
                Stream.concat(Stream.of("path", at("a"), "name", "f"), Stream.of(more))
                        .toArray());
    }

    private Reply close(String... chunks) {
        String checksum =
                checksum(Stream.of(chunks).map(chunk -> chunk.getBytes(UTF_8)).toArray(byte[][]::new));
        return api.call("property.attachment.checksum", "path", at("a"), "name", "f", "checksum", checksum);
    }

    private Reply content(String property, String name, String... headers) {
        return api.get(
                "/api/v3/command/property.attachment.content?path=" + at(property) + "&name="
                        + URLEncoder.encode(name, UTF_8),
                headers);
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private static String checksum(byte[]... chunks) {
        return "md5="
                + md5(Stream.of(chunks)
                        .map(AttachmentTest::md5)
                        .collect(joining())
                        .getBytes(UTF_8));
    }

    private static String md5(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
