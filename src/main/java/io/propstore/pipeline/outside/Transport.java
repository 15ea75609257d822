package io.propstore.pipeline.outside;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import io.propstore.access.Secrets;
import io.propstore.concurrent.Unis;
import io.propstore.expression.Budget;
import io.propstore.expression.Values;
import io.propstore.pipeline.OutsideCommand;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends requests to allowed hosts, follows their redirects, and takes answers of limited size. */
@Singleton
class Transport {
    private static final int MAX_REDIRECTS = 5;
    private static final int CONNECTIONS_PER_HOST = 100;
    private static final int KEEP_ALIVE_SECONDS = 2;
    private static final int MAX_HEADERS = 64 << 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** The last request, and what it was answered. */
    record Answer(Outgoing request, int status, MultiMap headers, Buffer body) {}

    private final AllowedHosts allowed;
    private final long maxResponse;
    private final HttpClient client;

    /** An idle connection is closed sooner than servers do, so that no request meets one that they are closing. */
    Transport(Vertx vertx, HttpSettings settings) {
        this.allowed = AllowedHosts.of(settings.allowed().orElse(List.of()));
        this.maxResponse = settings.response().asLongValue();
        this.client = vertx.createHttpClient(
                new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS).setMaxHeaderSize(MAX_HEADERS),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST));
    }

    void requireAllowed(Target target) {
        allowed.require(target);
    }

    /** The answer's body stays retained in the budget. */
    Uni<Answer> exchange(Outgoing request, Duration timeout, Budget budget) {
        Secrets.Header secret = request.secret();
        return follow(request, MAX_REDIRECTS, budget)
                .ifNoItem()
                .after(timeout)
                .failWith(() -> new OutsideCommand.Transient(
                        request + " was not answered within " + timeout.toMillis() + " ms."))
                .chain(answer -> secret == null ? Unis.of(answer) : Unis.onWorker(() -> without(secret, answer)));
    }

    /** A host may repeat the headers that it got. A secret is ASCII, and ISO 8859-1 keeps all other bytes as they are. */
    private static Answer without(Secrets.Header secret, Answer answer) {
        String encoding = answer.headers().get(HttpHeaders.CONTENT_ENCODING);
        if (encoding != null
                && !Ascii.equalsIgnoreCase(encoding, "identity")
                && answer.body().length() > 0) {
            throw Values.failure("The response to " + answer.request() + " has the Content-Encoding "
                    + Problem.quote(encoding) + ", in which a secret cannot be masked. Send no Accept-Encoding.");
        }
        byte[] masked = secret.maskIn(answer.body().toString(ISO_8859_1)).getBytes(ISO_8859_1);
        return new Answer(answer.request(), answer.status(), answer.headers(), Buffer.buffer(masked));
    }

    private Uni<Answer> follow(Outgoing request, int redirectsLeft, Budget budget) {
        return send(request, budget).chain(answer -> {
            String location = answer.headers().get(HttpHeaders.LOCATION);
            if (location == null || !REDIRECTS.contains(answer.status())) {
                return Unis.of(answer);
            }
            if (redirectsLeft == 0) {
                throw Values.failure(request + " redirects again, after " + MAX_REDIRECTS + " redirects.");
            }
            return follow(request.redirected(answer.status(), location), redirectsLeft - 1, budget);
        });
    }

    private Uni<Answer> send(Outgoing request, Budget budget) {
        return Uni.createFrom().emitter(emitter -> {
            Target target = request.target();
            allowed.require(target);
            if (request.secret() != null) {
                request.secret().requireTransport(target.secure());
            }
            RequestOptions options = new RequestOptions()
                    .setMethod(request.method())
                    .setSsl(target.secure())
                    .setHost(target.host())
                    .setPort(target.port())
                    .setURI(target.requestTarget())
                    .setHeaders(request.allHeaders())
                    .setFollowRedirects(false);
            Receiver receiver = new Receiver(request, budget, emitter);
            emitter.onTermination(receiver::end);
            client.request(options).onComplete(receiver::connected, receiver::broken);
        });
    }

    /** Takes one answer. Once nobody waits for it, it breaks the request off and leaves the budget alone. */
    private final class Receiver {
        private final Outgoing request;
        private final Budget budget;
        private final UniEmitter<? super Answer> emitter;
        private final Buffer body = Buffer.buffer();
        private @Nullable HttpClientRequest underWay;
        private boolean ended;

        Receiver(Outgoing request, Budget budget, UniEmitter<? super Answer> emitter) {
            this.request = request;
            this.budget = budget;
            this.emitter = emitter;
        }

        void connected(HttpClientRequest open) {
            open.exceptionHandler(this::broken);
            if (setUnderWay(open)) {
                (request.body().length() == 0 ? open.send() : open.send(request.body()))
                        .onComplete(this::answered, this::broken);
            } else {
                open.reset();
            }
        }

        void broken(Throwable cause) {
            if (setUnderWay(null)) {
                emitter.fail(new OutsideCommand.Transient(request + " could not be reached: " + cause.getMessage()));
            }
        }

        void end() {
            HttpClientRequest unfinished;
            synchronized (this) {
                ended = true;
                unfinished = underWay;
            }
            if (unfinished != null) {
                unfinished.reset();
            }
        }

        /** Answers whether anyone still waits. */
        private synchronized boolean setUnderWay(@Nullable HttpClientRequest open) {
            underWay = open;
            return !ended;
        }

        private void answered(HttpClientResponse response) {
            response.exceptionHandler(this::broken).handler(this::received).endHandler(end -> {
                setUnderWay(null);
                emitter.complete(new Answer(request, response.statusCode(), response.headers(), body));
            });
        }

        private void received(Buffer part) {
            try {
                take(part);
            } catch (Problem e) {
                emitter.fail(e);
            }
        }

        private synchronized void take(Buffer part) {
            if (ended) {
                return;
            }
            if (body.length() + part.length() > maxResponse) {
                throw ErrorCode.TOO_LARGE.problem(
                        request + " answered more than " + maxResponse + " bytes (propstore.limit.http-response).");
            }
            budget.retain(part.length());
            body.appendBuffer(part);
        }
    }
}
