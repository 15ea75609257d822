package io.propstore.http;

import static java.util.Objects.requireNonNull;

import io.opentelemetry.api.trace.Span;
import io.propstore.access.Caller;
import io.propstore.access.Login;
import io.propstore.access.Users;
import io.propstore.concurrent.Quota;
import io.propstore.event.Trace;
import io.propstore.property.Actor;
import io.propstore.property.SharedStore;
import io.propstore.telemetry.Tracing;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What every route under {@code /api} does before and after its own work. */
@Singleton
class Exchanges {
    private static final Pattern TRACE_PARENT =
            Pattern.compile("(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?");

    /** A request with a long URL takes the memory of several. */
    private static final int URL_BYTES_PER_PLACE = 2 << 10;

    private final Users users;
    private final SharedStore store;

    private final Capacity capacity;
    private final Observation observation;

    Exchanges(Users users, SharedStore store, Capacity capacity, Observation observation) {
        this.observation = observation;
        this.capacity = capacity;
        this.users = users;
        this.store = store;
    }

    /** Authenticates the request, lets the route answer it, and answers with a problem if either fails. */
    Uni<Void> serve(HttpServerRequest request, Function<Exchange, Uni<Void>> route) {
        Response.markPrivate(request.response());
        return users.open(request.getHeader(HttpHeaders.AUTHORIZATION), request.getHeader(RequestHeaders.NAMESPACE))
                .chain(login -> admit(request, login, route))
                .onFailure()
                .invoke(failure -> Response.fail(request, failure).ifPresent(observation::count))
                .onFailure()
                .recoverWithNull()
                .invoke(() -> RequestBody.discardRest(request, capacity))
                // Quarkus adds handlers to the response after it has subscribed, which fails if that has ended it.
                .runSubscriptionOn(
                        start -> requireNonNull(Vertx.currentContext()).runOnContext(ignored -> start.run()));
    }

    /** A client that leaves cancels its request, unless that would free the room of a body that is still at work. */
    private Uni<Void> admit(HttpServerRequest request, Login login, Function<Exchange, Uni<Void>> route) {
        RequestHeaders.check(request.headers());
        Caller caller = login.caller();
        Quota.Holder holder = caller.holder();
        Quota.Lease place = capacity.requests.lease(holder);
        place.require(1 + request.uri().length() / URL_BYTES_PER_PLACE);
        RequestBody body = new RequestBody(request, capacity, holder, login);
        AnswerRoom room = new AnswerRoom(capacity, holder);
        Span span = observation.begin(request);
        Exchange exchange = new Exchange(
                request,
                body,
                new Response(request, room, login),
                new Actor(caller, Tracing.within(span, trace(request)), store, login));
        return Uni.createFrom().emitter(emitter -> {
            Cancellable work = answer(exchange, route)
                    .onTermination()
                    .invoke((done, failure, cancelled) -> {
                        body.close();
                        room.close();
                        place.close();
                        Observation.end(span, request, caller.namespace(), failure);
                    })
                    .subscribe()
                    .with(emitter::complete, emitter::fail);
            emitter.onTermination(() -> {
                if (!body.isAtWork()) {
                    work.cancel();
                }
            });
        });
    }

    private static Uni<Void> answer(Exchange exchange, Function<Exchange, Uni<Void>> route) {
        return Uni.createFrom()
                .<Void>deferred(() -> route.apply(exchange))
                .onFailure(AnswerRoom.Lacking.class)
                .recoverWithUni(
                        lacking -> exchange.response().room().await(lacking).chain(() -> route.apply(exchange)))
                .onFailure()
                .invoke(exchange.response()::withdrawHeaders);
    }

    private static Trace trace(HttpServerRequest request) {
        String parent = request.getHeader(Tracing.HEADER);
        if (parent != null) {
            Matcher matcher = TRACE_PARENT.matcher(parent);
            if (matcher.matches()) {
                return new Trace(matcher.group(1), null);
            }
        }
        return Trace.start();
    }
}
