package io.propstore.pipeline.outside;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.base.CharMatcher;
import io.propstore.access.Secret;
import io.propstore.access.Secrets;
import io.propstore.command.Call;
import io.propstore.command.Input;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.Tags;
import io.propstore.concurrent.Unis;
import io.propstore.expression.Budget;
import io.propstore.expression.Expressions;
import io.propstore.expression.Values;
import io.propstore.json.Json;
import io.propstore.pipeline.OutsideCommand;
import io.propstore.pipeline.PipelineLimits;
import io.propstore.pipeline.Requests;
import io.propstore.pipeline.flow.Content;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a request of a step's parameters, and a result of the answer. */
@Singleton
class HttpCalls {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final CharMatcher VISIBLE = CharMatcher.inRange(' ', '~');
    private static final Set<HttpMethod> SEND_INPUT = Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH);
    private static final int FIRST_FAILURE = 300;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int SERVER_ERROR = 500;
    private static final int QUOTED_BYTES = 200;

    @RegisterForReflection
    record Parameters(
            @Param(
                    value = "Its host and port must be allowed. Text that is inserted into it is percent-encoded.",
                    syntax = Param.Syntax.URL)
            String url,

            @Param("Request headers.") @Nullable Tags headers,

            @Param(
                    value =
                            "Text is sent as it is, a map as a form if `Content-Type` names one, and other data as JSON. POST, PUT and PATCH send the pipeline's body by default.",
                    spelled = true)
            @Nullable
            JsonNode body,

            @Param("How long the whole call may take; 30 s by default.") @Nullable
            Duration timeout,

            @Param("The name of a secret for this host, which is sent in its header.") @Nullable
            String secret) {
        Parameters {
            Target.parse(url);
            if (headers != null) {
                headers.values().forEach(HttpCalls::checkHeader);
            }
        }
    }

    private final Transport transport;
    private final Secrets secrets;
    private final Expressions expressions;
    private final PipelineLimits limits;
    private final long maxInput;

    HttpCalls(Transport transport, Secrets secrets, Expressions expressions, PipelineLimits limits, StoreLimits store) {
        this.transport = transport;
        this.secrets = secrets;
        this.expressions = expressions;
        this.limits = limits;
        this.maxInput = store.value().asLongValue();
    }

    void check(Parameters given) {
        transport.requireAllowed(Target.parse(given.url()));
        if (given.timeout() != null
                && (given.timeout().isZero() || given.timeout().compareTo(limits.runWait()) > 0)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "'timeout' must be from 1ms to " + limits.runWait().toSeconds() + " seconds.");
        }
    }

    /** As a lone command, whose input is the body of its own request. */
    Uni<Result> callAlone(HttpMethod method, Parameters given, Call call) {
        check(given);
        Budget budget = expressions.budget(limits.runWait().plus(limits.runReadingTime()));
        return Requests.Body.of((Input.Request) call.input(), maxInput)
                .chain(body -> Unis.onWorker(() -> Content.of(body.bytes(), body.type(), budget)))
                .chain(input -> call(
                        method,
                        given,
                        new Call(call.actor(), new Input.Data(input), call.location()),
                        outgoingKey(call).toString(),
                        budget))
                .map(Result::of)
                .onTermination()
                .invoke(budget::close);
    }

    /** A repeat of a request sends the same key again, so that the other service can recognise it. */
    private static UUID outgoingKey(Call call) {
        return Streams.header(call, Requests.IDEMPOTENCY_KEY)
                .map(key -> UUID.nameUUIDFromBytes(
                        Json.bytes(List.of(call.namespace(), call.caller().signature(), key))))
                .orElseGet(UUID::randomUUID);
    }

    Uni<JsonNode> call(HttpMethod method, Parameters given, Call call, String key, Budget budget) {
        Target target = Target.parse(given.url());
        JsonNode input = SEND_INPUT.contains(method) ? ((Input.Data) call.input()).value() : NullNode.getInstance();
        return Unis.onWorker(() -> request(method, target, given, requireNonNullElse(given.body(), input), key))
                .chain(request -> given.secret() == null
                        ? Unis.of(request)
                        : secrets.header(given.secret(), call.caller(), target.host(), target.port())
                                .map(request::with))
                .chain(request ->
                        transport.exchange(request, requireNonNullElse(given.timeout(), DEFAULT_TIMEOUT), budget))
                .chain(answer -> Unis.onWorker(() -> result(answer, budget)));
    }

    private static void checkHeader(String name, String value) {
        if (!Secret.isSettableHeader(name)) {
            throw ErrorCode.INVALID_PARAMETER.problem(Problem.quote(name) + " is not a header that a step can set.");
        }
        if (!VISIBLE.matchesAllOf(value)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "The header " + Problem.quote(name) + " must be one line of ASCII characters.");
        }
    }

    private static Outgoing request(HttpMethod method, Target target, Parameters given, JsonNode body, String key) {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap()
                .set("User-Agent", "Propstore")
                .set(Requests.IDEMPOTENCY_KEY, key);
        if (given.headers() != null) {
            given.headers().values().forEach(headers::set);
        }
        if (body.isNull()) {
            return new Outgoing(method, target, headers, null, Buffer.buffer());
        }
        RequestContent content = RequestContent.of(body, headers.get(HttpHeaders.CONTENT_TYPE));
        headers.set(HttpHeaders.CONTENT_TYPE, content.type());
        return new Outgoing(method, target, headers, null, Buffer.buffer(content.bytes()));
    }

    /** The refusal of a request that carried a secret is not quoted, since it may repeat that. */
    private static JsonNode result(Transport.Answer answer, Budget budget) {
        int status = answer.status();
        Buffer body = answer.body();
        if (status >= FIRST_FAILURE) {
            String said = answer.request().secret() == null && body.length() > 0
                    ? ": " + Problem.quote(body.getString(0, Math.min(body.length(), QUOTED_BYTES)))
                    : "";
            String detail = answer.request() + " answered " + status + said + ".";
            throw status == TOO_MANY_REQUESTS || status >= SERVER_ERROR
                    ? new OutsideCommand.Transient(detail)
                    : Values.failure(detail);
        }
        try {
            return Content.of(
                    body,
                    Optional.ofNullable(answer.headers().get(HttpHeaders.CONTENT_TYPE))
                            .map(ValueType::parse),
                    budget);
        } catch (Problem e) {
            throw e.code().isTemporary()
                    ? e
                    : Values.failure("The answer to " + answer.request() + " cannot be read. " + e.detail());
        }
    }
}
