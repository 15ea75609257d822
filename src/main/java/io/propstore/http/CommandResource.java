package io.propstore.http;

import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Declare;
import io.propstore.command.Input;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The route of single commands. */
@Path(CommandResource.ROUTE + "{name}")
public class CommandResource {
    static final String ROUTE = "/api/v3/command/";

    private static final String VALUE = "value";

    /** Percent-encoding triples a text at most. */
    private static final int FORM_GROWTH = 3;

    private static final int ROOM_FOR_OTHER_PARAMETERS = 1 << 20;

    private final Exchanges exchanges;
    private final Commands commands;
    private final CommandCalls calls;
    private final long maxValue;

    CommandResource(Exchanges exchanges, Commands commands, CommandCalls calls, StoreLimits limits) {
        this.calls = calls;
        this.exchanges = exchanges;
        this.commands = commands;
        this.maxValue = limits.value().asLongValue();
    }

    @GET
    @Operation(summary = "Runs a command on the parameters in the query")
    public Uni<Void> get(HttpServerRequest request) {
        return post(request);
    }

    @POST
    @Operation(summary = "Runs a command on the parameters in the query or form; any other body is its input")
    public Uni<Void> post(HttpServerRequest request) {
        return exchanges.serve(request, exchange -> {
            Declaration command = commands.declaration(exchange.pathAfter(ROUTE));
            if (request.method().equals(HttpMethod.HEAD) && !command.isSafe()) {
                throw ErrorCode.METHOD_NOT_ALLOWED.problem(
                        command.name() + " may change something, which HEAD must not.");
            }
            boolean writes = command.declare().effect() == Declare.Effect.WRITES;
            if (writes) {
                exchange.requireRightToChange(command.name());
            }
            Uni<Result> result = parameters(exchange, command)
                    .chain(parameters -> calls.run(exchange, command.name(), parameters, exchange.body()))
                    .onFailure(Problem.class)
                    .transform(problem -> withCure(problem, exchange, command));
            // A write is not interrupted from outside, since its client must learn whether it committed.
            return (writes ? result : exchange.login().during(result)).chain(done -> send(exchange, command, done));
        });
    }

    private static Uni<Void> send(Exchange exchange, Declaration command, Result result) {
        if (!command.isSafe()) {
            return exchange.sendOutcome(result);
        }
        return command.declare().testsPreconditions()
                ? exchange.response().repeatable(true).send(result)
                : exchange.sendRead(result);
    }

    /** The usual mistakes are content that is declared a form, and parameters in a body that is not. */
    private static Problem withCure(Problem problem, Exchange exchange, Declaration command) {
        if (problem.code() != ErrorCode.INVALID_PARAMETER
                || exchange.body().header("Content-Type").isEmpty()) {
            return problem;
        }
        boolean form = hasForm(exchange, command);
        if (form == (exchange.request().query() == null)) {
            return problem;
        }
        String cure = form
                ? " The body is declared as a form. If it is content, send it with its own Content-Type."
                : " Parameters go into the query or a URL-encoded form. Any other body is the command's input.";
        return problem.code().problem(problem.detail() + cure);
    }

    private static boolean hasForm(Exchange exchange, Declaration command) {
        return exchange.body().isForm() && !command.declare().needsInput();
    }

    private Uni<Map<String, String>> parameters(Exchange exchange, Declaration command) {
        Map<String, String> parameters = exchange.query();
        if (command.takesJson()) {
            exchange.body().expectJsonTree();
        }
        if (exchange.body().isMultipart() && command.parameter(VALUE).isPresent()) {
            throw ErrorCode.INVALID_PARAMETER.problem(command.name() + " takes no multipart form."
                    + " Send the value as the body itself, or in a URL-encoded form.");
        }
        if (hasForm(exchange, command)) {
            return exchange.body()
                    .bytes(FORM_GROWTH * maxValue + ROOM_FOR_OTHER_PARAMETERS)
                    .invoke(form -> UrlText.addParameters(UrlText.bytesAsText(form), parameters))
                    .replaceWith(parameters);
        }
        if (command.parameter(VALUE).isEmpty()) {
            return Unis.of(parameters);
        }
        return exchange.body()
                .bytes(PropertyResource.withRoomForBase64(maxValue))
                .map(body -> {
                    ValueType type = exchange.body().type().orElse(ValueType.TEXT);
                    if (body.length() > 0 && parameters.put(VALUE, Input.text(body, type)) != null) {
                        throw ErrorCode.INVALID_PARAMETER.problem(
                                "'value' is given both in the query and as the body.");
                    }
                    return parameters;
                });
    }
}
