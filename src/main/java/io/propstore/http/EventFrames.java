package io.propstore.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.propstore.event.Event;
import io.vertx.core.buffer.Buffer;
import java.util.List;

/** Events as server-sent events. The watches that keep up get the same objects, and so share the work of writing them. */
final class EventFrames {
    private static final long SHARED_BYTES = 4 << 20;

    /** Weak keys are told apart by identity. */
    private final Cache<Event, byte[]> frames = Caffeine.newBuilder()
            .executor(Runnable::run)
            .weakKeys()
            .maximumWeight(SHARED_BYTES)
            .weigher((Event event, byte[] frame) -> frame.length)
            .build();

    /** A comment that keeps the connection alive, and the position as the id after which a client reconnects. */
    Buffer heartbeat(long position) {
        return Buffer.buffer(":\nid: " + position + "\n\n");
    }

    Buffer of(List<Event> events) {
        List<byte[]> each = events.stream()
                .map(event -> frames.get(event, EventFrames::frame))
                .toList();
        Buffer all = Buffer.buffer(each.stream().mapToInt(frame -> frame.length).sum());
        each.forEach(all::appendBytes);
        return all;
    }

    private static byte[] frame(Event event) {
        return ("id: " + event.revision() + "\ndata: " + event.json() + "\n\n").getBytes(UTF_8);
    }
}
