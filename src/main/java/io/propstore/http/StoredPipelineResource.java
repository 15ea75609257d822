package io.propstore.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.propstore.command.Input;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.Requests;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The routes of stored pipelines. */
@Path(StoredPipelineResource.ROUTE + "{path:.+}")
public class StoredPipelineResource {
    static final String ROUTE = PipelineResource.ROUTE + ":";

    private static final String BY_UUID = "uuid:";
    private static final String STORE = "property.schema.put";

    private final Exchanges exchanges;
    private final Requests requests;
    private final CommandCalls calls;
    private final long maxValue;

    StoredPipelineResource(Exchanges exchanges, Requests requests, CommandCalls calls, StoreLimits limits) {
        this.calls = calls;
        this.exchanges = exchanges;
        this.requests = requests;
        this.maxValue = limits.value().asLongValue();
    }

    @POST
    @Operation(summary = "Runs the pipeline at a path, or with uuid:<uuid>, on the body; takes Idempotency-Key")
    public Uni<Void> run(HttpServerRequest request) {
        return PipelineResource.serve(exchanges, request, (exchange, client) -> {
            String name = exchange.pathAfter(ROUTE);
            return Requests.Body.of(exchange.body(), maxValue)
                    .chain(body -> name.startsWith(BY_UUID)
                            ? requests.runStored(uuid(name.substring(BY_UUID.length())), body, client)
                            : requests.runStored(
                                    PropertyPath.parse(
                                            name, exchange.actor().caller().namespace()),
                                    body,
                                    JsonNodeFactory.instance.objectNode(),
                                    client));
        });
    }

    @PUT
    @Operation(summary = "Checks and stores the pipeline in the body; takes enabled, If-Match and If-None-Match")
    public Uni<Void> store(HttpServerRequest request) {
        return exchanges.serve(request, exchange -> {
            String path = exchange.pathAfter(ROUTE);
            if (path.startsWith(BY_UUID)) {
                throw ErrorCode.INVALID_PATH.problem("A pipeline is stored by its path, not by a uuid.");
            }
            Map<String, String> parameters = exchange.query(List.of("enabled"));
            parameters.put("path", path);
            exchange.requireRightToChange(STORE);

            return exchange.body()
                    .bytes(maxValue)
                    .chain(text -> calls.run(
                            exchange, STORE, parameters, new Input.Content(text, Optional.of(ValueType.PIPELINE))))
                    .chain(exchange.response()::send);
        });
    }

    private static UUID uuid(String text) {
        try {
            return UUID.fromString(text);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.INVALID_PARAMETER.problem(Problem.quote(text) + " is not a uuid.");
        }
    }
}
