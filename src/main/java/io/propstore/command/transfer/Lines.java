package io.propstore.command.transfer;

import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;

/** Writes JSON objects as lines. Each is left open until it is known whether another follows. */
final class Lines {
    static final String MORE = "more";

    private static final int FULL = 256 << 10;

    private final Result.Sink sink;
    private Buffer pending = Buffer.buffer();
    private boolean begun;

    Lines(Result.Sink sink) {
        this.sink = sink;
    }

    /** Returns lines that go on after an open line which another instance has flushed to the same destination. */
    static Lines continuing(Result.Sink sink) {
        Lines lines = new Lines(sink);
        lines.begun = true;
        return lines;
    }

    Uni<Void> add(Object object) {
        byte[] json = Json.bytes(object);
        if (begun) {
            pending.appendString(",\"" + MORE + "\":true}\n");
        }
        begun = true;
        pending.appendBytes(json, 0, json.length - 1);
        return pending.length() < FULL ? Unis.done() : flush();
    }

    /** With no line at all it writes an empty array, since an empty file is what a failed download leaves. */
    Uni<Void> end() {
        pending.appendString(begun ? "}\n" : "[]\n");
        return flush();
    }

    /** Writes what it has gathered, and leaves the last line open. */
    Uni<Void> flush() {
        if (pending.length() == 0) {
            return Unis.done();
        }
        Buffer full = pending;
        pending = Buffer.buffer();
        return sink.write(full);
    }
}
