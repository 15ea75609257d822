package io.propstore.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Pull;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.property.StoreLimits;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Bytes of any length on their way to and from a command: streamed over HTTP, and held in memory in a pipeline. */
@Singleton
public class Streams {
    @ConfigMapping(prefix = "propstore.limit")
    interface Limits {
        /** How long a client may send or take nothing. */
        @WithDefault("60s")
        Duration stall();
    }

    private static final int SLICE = 256 << 10;

    private final StoreLimits storeLimits;
    private final Duration stall;
    private final long maxValue;

    Streams(Limits limits, StoreLimits storeLimits) {
        this.storeLimits = storeLimits;
        this.stall = limits.stall();
        this.maxValue = storeLimits.value().asLongValue();
    }

    /** Returns how long a client may send or take nothing. */
    public Duration stall() {
        return stall;
    }

    public static boolean overHttp(Call call) {
        return call.input() instanceof Input.Request;
    }

    /** A header of the request; a pipeline has none. */
    public static Optional<String> header(Call call, String name) {
        return call.input() instanceof Input.Request request ? request.header(name) : Optional.empty();
    }

    /** For transfers, each of which takes memory for as long as its client likes. */
    public Quota turns(String what, int atOnce) {
        return Quota.shared(what, atOnce, storeLimits.queue(), storeLimits.waitTime());
    }

    /** A pipeline needs no turn: it has all its bytes at hand, and others may be waiting for its transaction. */
    public static <T> Uni<T> inTurn(Quota turns, Call call, Supplier<Uni<T>> transfer) {
        return overHttp(call) ? turns.spendOne(call.caller().holder(), transfer) : transfer.get();
    }

    /** Allows line breaks, and refuses anything else as {@code invalid_value}. */
    public static Buffer decodeBase64(String text) {
        try {
            return Buffer.buffer(
                    Base64.getDecoder().decode(CharMatcher.anyOf(" \t\r\n").removeFrom(text)));
        } catch (IllegalArgumentException e) {
            throw ErrorCode.INVALID_VALUE.problem("The data is not base64: " + e.getMessage());
        }
    }

    /** Hands the input to a reader. In a pipeline, null has no bytes, a scalar is its text, and the rest is JSON. */
    public <T> Uni<T> receive(Input input, Function<Pages<Buffer>, Uni<T>> reader) {
        if (input instanceof Input.Data data) {
            JsonNode value = data.value();
            return reader.apply(Pages.of(List.of(Buffer.buffer(value.isNull() ? "" : Json.text(value)))));
        }
        if (input instanceof Input.Content content) {
            return reader.apply(Pages.of(List.of(content.bytes())));
        }
        Input.Request request = (Input.Request) input;
        Pull<Buffer> body = new Pull<>(request.stream());
        return reader.apply(
                        () -> request.login().during(impatient(Uni.createFrom().deferred(body::next))))
                .eventually(body::close);
    }

    /** An answer over HTTP, which is given up if the client stalls. */
    public Result send(int status, Map<String, String> headers, Function<Result.Sink, Uni<Void>> body) {
        return new Result.Bytes(status, headers, sink -> body.apply(bytes -> sliced(bytes, sink)));
    }

    /** An answer in a pipeline, which may be as large as a value. */
    public Uni<Buffer> gather(Function<Result.Sink, Uni<Void>> body) {
        Buffer whole = Buffer.buffer();
        return body.apply(bytes -> {
                    if ((long) whole.length() + bytes.length() > maxValue) {
                        throw ErrorCode.TOO_LARGE.problem(
                                "In a pipeline this result may have " + maxValue + " bytes. Over HTTP it is streamed.");
                    }
                    whole.appendBuffer(bytes);
                    return Unis.done();
                })
                .replaceWith(whole);
    }

    private Uni<Void> sliced(Buffer bytes, Result.Sink sink) {
        AtomicInteger sent = new AtomicInteger();
        return Unis.repeat(() -> {
            int start = sent.getAndAdd(SLICE);
            return impatient(sink.write(bytes.slice(start, Math.min(bytes.length(), start + SLICE))))
                    .replaceWith(start + SLICE < bytes.length());
        });
    }

    private <T> Uni<T> impatient(Uni<T> step) {
        return step.ifNoItem()
                .after(stall)
                .failWith(() ->
                        ErrorCode.INVALID_VALUE.problem("The transfer stood still for " + stall.toSeconds() + " s."));
    }
}
