package io.propstore.http;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http2.Http2Error;
import io.propstore.access.Login;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import io.quarkus.logging.Log;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Writes results and problems to a client, no faster than it reads. */
final class Response {

    static final int SERVER_ERROR = 500;
    static final String INTERNAL = "internal_error";
    static final String PROBLEM = "application/problem+json";

    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final CharSequence POLICY = HttpHeaders.createOptimized("content-security-policy");
    private static final CharSequence SANDBOX = HttpHeaders.createOptimized("sandbox");
    private static final CharSequence TYPE_OPTIONS = HttpHeaders.createOptimized("x-content-type-options");
    private static final CharSequence NO_SNIFF = HttpHeaders.createOptimized("nosniff");
    private static final CharSequence CALLER = HttpHeaders.createOptimized("Authorization, X-Namespace");
    private static final CharSequence REVALIDATE = HttpHeaders.createOptimized("private, no-cache");
    private static final int NO_CONTENT = 204;
    private static final int NOT_MODIFIED = 304;
    private static final long INTERNAL_ERROR = Http2Error.INTERNAL_ERROR.code();

    /** What is handed to the socket at once, and so the most that it copies for a client that has stalled. */
    private static final int SLICE = 256 << 10;

    /** What a stream of bytes is taken to hold while it runs. */
    private static final long STREAM = 1 << 20;

    /** A problem as RFC 9457 has it. */
    @RegisterForReflection
    record Details(int status, String code, String detail) {
        static Details of(Throwable failure) {
            if (failure instanceof Problem problem) {
                return new Details(problem.code().status(), problem.code().code(), problem.detail());
            }
            Log.error("A request failed", failure);
            return new Details(SERVER_ERROR, INTERNAL, "Something went wrong in the service. Its log tells what.");
        }
    }

    /** The client has gone; nobody is left to tell. */
    private static final class Gone extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Gone() {
            super("The client has gone", null, false, false);
        }
    }

    private final HttpServerRequest request;
    private final HttpServerResponse response;
    private final AnswerRoom room;
    private final Login login;
    private final List<CharSequence> ownHeaders = new ArrayList<>();
    private boolean repeatable;

    Response(HttpServerRequest request, AnswerRoom room, Login login) {
        this.login = login;
        this.request = request;
        this.response = request.response();
        this.room = room;
    }

    AnswerRoom room() {
        return room;
    }

    /** Says whether the request changes nothing, and so may be done again once there is room for its answer. */
    Response repeatable(boolean harmless) {
        repeatable = harmless;
        return this;
    }

    /** Tells caches that an answer depends on who asks, and must be confirmed before each use. */
    static void markPrivate(HttpServerResponse response) {
        response.headers().add(HttpHeaders.VARY, CALLER).set(HttpHeaders.CACHE_CONTROL, REVALIDATE);
    }

    /** Removes the headers of an answer that has failed. Those of filters, such as for CORS, stay for the problem. */
    void withdrawHeaders() {
        if (!response.headWritten()) {
            ownHeaders.forEach(response.headers()::remove);
        }
    }

    Uni<Void> notModified(long revision) {
        return status(NOT_MODIFIED).tagged(revision).end();
    }

    Response tagged(long revision) {
        return header(HttpHeaders.ETAG, Preconditions.entityTag(revision));
    }

    Response status(int status) {
        response.setStatusCode(status);
        return this;
    }

    Response header(CharSequence name, CharSequence value) {
        ownHeaders.add(name);
        response.putHeader(name, value);
        return this;
    }

    Uni<Void> send(Result result) {
        return switch (result) {
            case Result.Value value ->
                value.property().effectiveValue() == null ? json(null) : content(value.property());
            case Result.Items items -> {
                items.revision().ifPresent(revision -> header(Result.REVISION, Long.toString(revision)));
                yield login.during(array(items.pages()));
            }
            case Result.Listed listed -> {
                claim(listed.json().length());
                yield header(Result.REVISION, Long.toString(listed.revision()))
                        .header(HttpHeaders.CONTENT_TYPE, JSON)
                        .header(
                                HttpHeaders.CONTENT_LENGTH,
                                Integer.toString(listed.json().length()))
                        .streamed(write(listed.json()));
            }
            case Result.Bytes bytes -> {
                String length = bytes.headers().get("Content-Length");
                claim(length == null ? STREAM : Math.min(STREAM, Long.parseLong(length)));
                bytes.headers().forEach(this::header);
                yield status(bytes.status())
                        .inert()
                        .streamed(login.during(bytes.body().apply(this::write)));
            }
            case Result.Data data -> json(data.value());
        };
    }

    Uni<Void> json(@Nullable Object value) {
        if (value instanceof Property property) {
            claim(property.size());
        }
        return header(HttpHeaders.CONTENT_TYPE, JSON).end(Json.bytes(value));
    }

    /** A property's value as its own bytes and type. */
    Uni<Void> content(Property property) {
        claim(property.size());
        tagged(property.revision());
        if (property.effectiveValue() == null) {
            return status(NO_CONTENT).end();
        }
        byte[] bytes = property.bytes();
        return header(HttpHeaders.CONTENT_TYPE, property.type().served())
                .header(HttpHeaders.CONTENT_LENGTH, Integer.toString(bytes.length))
                .inert()
                .end(bytes);
    }

    Uni<Void> end() {
        response.end();
        return Unis.done();
    }

    /** Once a body has begun, a failure can only show as a broken connection, which no client takes for the end. */
    static Optional<Details> fail(HttpServerRequest request, Throwable failure) {
        HttpServerResponse response = request.response();
        if (failure instanceof Gone || response.closed()) {
            return Optional.empty();
        }
        Details details = Details.of(failure);
        if (response.headWritten()) {
            breakOff(request);
            return Optional.of(details);
        }
        if (details.status() == ErrorCode.UNAUTHENTICATED.status()) {
            response.putHeader("WWW-Authenticate", "Bearer");
        } else if (details.status() == ErrorCode.METHOD_NOT_ALLOWED.status()) {
            response.putHeader(HttpHeaders.ALLOW, UnknownRoutes.allowedMethods(request.path()));
        } else if (details.status() == ErrorCode.UNSUPPORTED_ENCODING.status()) {
            response.putHeader(HttpHeaders.ACCEPT_ENCODING, HttpHeaders.IDENTITY);
        }
        if (failure instanceof Problem problem && problem.code().isTemporary()) {
            response.putHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.setStatusCode(details.status())
                .putHeader(HttpHeaders.CONTENT_TYPE, PROBLEM)
                .end(wrap(Json.bytes(details)));
        return Optional.of(details);
    }

    /** Writes if the request's rights still hold, and ends when the socket has taken the bytes. */
    private Uni<Void> write(Buffer bytes) {
        return login.during(Uni.createFrom().deferred(() -> writeUnchecked(bytes)));
    }

    /** For a watch, which checks its rights itself and tells of their loss in the stream. */
    Uni<Void> writeUnchecked(Buffer bytes) {
        if (!response.headWritten() && !response.headers().contains(HttpHeaders.CONTENT_LENGTH)) {
            response.setChunked(true);
        }
        AtomicInteger written = new AtomicInteger();
        Uni<Void> writing = Unis.repeat(() -> {
            Buffer slice = bytes.slice(written.get(), Math.min(bytes.length(), written.get() + SLICE));
            return Uni.createFrom()
                    .emitter(emitter -> response.write(slice)
                            .onComplete(
                                    done -> emitter.complete(written.addAndGet(slice.length()) < bytes.length()),
                                    failure -> emitter.fail(new Gone())));
        });
        if (AnswerRoom.isTiny(bytes.length())) {
            return writing;
        }
        return Uni.createFrom().deferred(() -> {
            Stall stall = room.watchForStall(written::get, () -> breakOff(request));
            return writing.onTermination().invoke(stall::stop);
        });
    }

    /** HTTP/1.1 can end a response early only by closing, and Vert.x's own way first waits for the client to read. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody is left to tell of a failure.
    private static void breakOff(HttpServerRequest request) {
        if (request.version() == HttpVersion.HTTP_2) {
            request.response().reset(INTERNAL_ERROR);
        } else {
            ((ConnectionBase) request.connection())
                    .channelHandlerContext()
                    .flush()
                    .close();
        }
    }

    private void claim(long size) {
        if (repeatable && !response.headWritten()) {
            room.claim(size);
        } else {
            room.force(size);
        }
    }

    /** Stored HTML or SVG must never run in the service's origin. */
    private Response inert() {
        return header(POLICY, SANDBOX).header(TYPE_OPTIONS, NO_SNIFF);
    }

    private Uni<Void> array(Pages<?> pages) {
        header(HttpHeaders.CONTENT_TYPE, JSON);
        return Unis.repeat(() -> (response.headWritten() ? room.awaitNextPiece() : Unis.done())
                .chain(pages::next)
                .call(login::present)
                .chain(slice -> {
                    if (slice.more() && slice.items().isEmpty()) {
                        return Unis.of(true);
                    }
                    byte[] json = Json.bytes(slice.items());
                    if (response.headWritten()) {
                        json[0] = (byte) (slice.items().isEmpty() ? ' ' : ',');
                    }
                    if (!slice.more()) {
                        return end(json).replaceWith(false);
                    }
                    claim(json.length);
                    return write(wrap(json).slice(0, json.length - 1)).replaceWith(true);
                }));
    }

    private Uni<Void> end(byte[] bytes) {
        claim(bytes.length);
        if (AnswerRoom.isTiny(bytes.length) && !response.writeQueueFull()) {
            response.end(wrap(bytes));
            return Unis.done();
        }
        if (!response.headWritten()) {
            header(HttpHeaders.CONTENT_LENGTH, Integer.toString(bytes.length));
        }
        return streamed(write(wrap(bytes)));
    }

    private Uni<Void> streamed(Uni<Void> body) {
        return body.chain(() -> end());
    }

    @SuppressWarnings("deprecation") // Vert.x 4 has no other way to use an array without copying it.
    private static Buffer wrap(byte[] bytes) {
        return Buffer.buffer(Unpooled.wrappedBuffer(bytes));
    }
}
