package io.propstore.http;

import com.google.common.primitives.Longs;
import io.propstore.access.Caller;
import io.propstore.command.Result;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.event.Event;
import io.propstore.event.EventView;
import io.propstore.event.HeadRepository;
import io.propstore.event.Watch;
import io.propstore.event.Watches;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Watching, by server-sent events. */
@Path("/api/v3/events")
public class EventResource {
    /** A reader that has stalled must not keep a watch open that has ended. */
    private static final Duration LAST_WORD_PATIENCE = Duration.ofSeconds(1);

    private final EventFrames frames = new EventFrames();
    private final Exchanges exchanges;
    private final HeadRepository heads;
    private final Watches watches;
    private final Capacity capacity;

    EventResource(Exchanges exchanges, HeadRepository heads, Watches watches, Capacity capacity) {
        this.capacity = capacity;
        this.exchanges = exchanges;
        this.heads = heads;
        this.watches = watches;
    }

    @GET
    @Operation(
            summary =
                    "Streams the events that match `pattern`, after the revision in Last-Event-ID or `after`, or from now")
    public Uni<Void> watch(HttpServerRequest request) {
        return exchanges.serve(request, exchange -> {
            Map<String, String> query = exchange.query(List.of("pattern", "after"));
            Caller caller = exchange.actor().caller();
            PathPattern pattern = PathPattern.parse(query.getOrDefault("pattern", "**"), caller.namespace());
            caller.requireNamespace(pattern.namespace());
            Optional<Long> after = exchange.body()
                    .header("Last-Event-ID")
                    .filter(id -> !id.isBlank())
                    .or(() -> Optional.ofNullable(query.get("after")))
                    .map(EventResource::revision);
            return exchange.actor()
                    .store()
                    .read(pattern.namespace(), () -> heads.read(pattern.namespace()))
                    .chain(head -> {
                        long start = after.orElse(head.revision());
                        head.requireEventsAfter(start);
                        head.requireReached(start);
                        return stream(exchange, pattern, start);
                    });
        });
    }

    private Uni<Void> stream(Exchange exchange, PathPattern pattern, long start) {
        Quota.Lease place = capacity.watches.lease(
                exchange.actor().caller().in(pattern.namespace()).holder());
        place.require(1);
        Response response = exchange.response()
                .header("Content-Type", "text/event-stream")
                .header("Cache-Control", "private, no-store")
                .header("X-Accel-Buffering", "no")
                .header(Result.REVISION, Long.toString(start));
        AtomicLong position = new AtomicLong(start);
        Uni<Void> following = Unis.repeat(() -> capacity.waits
                .checking(follow(exchange, pattern, position), exchange.login()::present)
                .replaceWith(true));
        return response.writeUnchecked(frames.heartbeat(start))
                .chain(() -> exchange.request().method().equals(HttpMethod.HEAD) ? response.end() : following)
                .onFailure(Problem.class)
                .recoverWithUni(problem -> response.writeUnchecked(Buffer.buffer(
                                "event: error\ndata: " + Json.write(Response.Details.of(problem)) + "\n\n"))
                        .ifNoItem()
                        .after(LAST_WORD_PATIENCE)
                        .recoverWithUni(Unis.done())
                        .chain(() -> response.end()))
                .onTermination()
                .invoke(place::close);
    }

    /**
     * Follows the log until a page finds no room, and ends when there is some. The caller is looked up again for each
     * page, so that a watch never outlives a right.
     */
    private Uni<Void> follow(Exchange exchange, PathPattern pattern, AtomicLong position) {
        AnswerRoom room = exchange.response().room();
        Watch watch = new Watch(
                pattern,
                position.get(),
                () -> exchange.login().present().map(caller -> EventView.watching(caller, pattern)),
                (events, reached) -> {
                    events.stream().findFirst().ifPresent(first -> position.set(first.revision() - 1));
                    room.claim(size(events));
                    Buffer bytes = events.isEmpty() ? frames.heartbeat(reached) : frames.of(events);
                    // A character may have become several bytes.
                    room.force(bytes.length());
                    return exchange.response().writeUnchecked(bytes).invoke(room::release);
                });
        return watches.run(watch).onFailure(AnswerRoom.Lacking.class).recoverWithUni(room::awaitPatiently);
    }

    private static long size(List<Event> events) {
        return events.stream().mapToLong(Event::size).sum();
    }

    private static long revision(String text) {
        Long revision = Longs.tryParse(text.strip());
        if (revision == null || revision < 0) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "'after' and Last-Event-ID must be a revision, not " + Problem.quote(text) + ".");
        }
        return revision;
    }
}
