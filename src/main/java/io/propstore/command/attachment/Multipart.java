package io.propstore.command.attachment;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.net.MediaType;
import io.propstore.command.Result;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.ValueType;
import io.propstore.property.attachment.Attachment;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.common.util.CaseInsensitiveMap;
import org.jboss.resteasy.reactive.server.core.multipart.MultipartParser;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a {@code multipart/form-data} body, no faster than they are taken. */
final class Multipart implements MultipartParser.PartHandler {
    /** The parser gathers headers in memory. */
    private static final int MAX_HEADER_BYTES = 64 << 10;

    record Part(@Nullable String fileName, String contentType) {
        String attachmentName(@Nullable String given) {
            if (given == null && (fileName == null || fileName.isEmpty())) {
                throw ErrorCode.INVALID_PARAMETER.problem("A part has no file name, so give 'name'.");
            }
            return Attachment.name(requireNonNullElse(given, fileName));
        }
    }

    /** Takes one part's bytes, and then its end. */
    record Receiver(Result.Sink bytes, Supplier<Uni<?>> end) {}

    private final MultipartParser.ParseState parser;
    private final Function<Part, Receiver> receivers;

    /** What the parser has found in the last piece of the body. */
    private final List<Supplier<Uni<?>>> due = new ArrayList<>();

    private @Nullable Receiver receiver;
    private long bytesWithoutContent;

    Multipart(String contentType, Function<Part, Receiver> receivers) {
        String boundary = MediaType.parse(ValueType.parse(contentType).toString()).parameters().get("boundary").stream()
                .filter(given -> !given.isEmpty())
                .findFirst()
                .orElseThrow(() -> malformed("has no boundary in its Content-Type"));
        this.parser = MultipartParser.beginParse(this, boundary.getBytes(US_ASCII), UTF_8.name());
        this.receivers = receivers;
    }

    /** Succeeds only if the body is complete and has a part. */
    Uni<Void> read(Pages<Buffer> body) {
        return body.forEach(pieces -> Unis.each(pieces, this::parse)).invoke(() -> {
            if (!parser.isComplete()) {
                throw malformed("ends before its closing boundary");
            }
            if (receiver == null) {
                throw malformed("has no part named 'file'");
            }
        });
    }

    @Override
    public void beginPart(CaseInsensitiveMap<String> headers) {
        ContentDisposition disposition =
                ContentDisposition.parse(requireNonNullElse(headers.getFirst("Content-Disposition"), ""));
        String name = disposition.name();
        if (!"file".equals(name)) {
            throw ErrorCode.INVALID_PARAMETER.problem("A part is named " + Problem.quote(requireNonNullElse(name, ""))
                    + ". Name each part 'file', and put parameters into the query.");
        }
        // The parser would decode some encodings by itself, leniently.
        String encoding = requireNonNullElse(headers.getFirst(MultipartParser.CONTENT_TRANSFER_ENCODING), "binary");
        if (!encoding.matches("(?i)binary|[78]bit")) {
            throw malformed("has a part in the encoding " + Problem.quote(encoding) + ", not its plain bytes");
        }
        Part part = new Part(
                disposition.fileName(), requireNonNullElse(headers.getFirst("Content-Type"), Attachment.BINARY));
        due.add(() -> {
            receiver = receivers.apply(part);
            return Unis.done();
        });
        bytesWithoutContent = 0;
    }

    @Override
    public void data(ByteBuffer content) {
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        due.add(() -> requireNonNull(receiver).bytes().write(Buffer.buffer(bytes)));
        bytesWithoutContent = 0;
    }

    @Override
    public void endPart() {
        due.add(() -> requireNonNull(receiver).end().get());
    }

    private Uni<Void> parse(Buffer piece) {
        due.clear();
        bytesWithoutContent += piece.length();
        try {
            parser.parse(ByteBuffer.wrap(piece.getBytes()));
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw malformed("is malformed");
        }
        if (bytesWithoutContent > MAX_HEADER_BYTES) {
            throw malformed("has more than " + MAX_HEADER_BYTES + " bytes outside its parts' content");
        }
        return Unis.each(due, Supplier::get);
    }

    private static Problem malformed(String fault) {
        return ErrorCode.INVALID_VALUE.problem("The multipart body " + fault + ".");
    }
}
