package io.propstore.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.command.Input;
import io.propstore.command.Result;
import io.propstore.command.store.Written;
import io.propstore.json.Json;
import io.propstore.property.Property;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HEAD;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Properties as plain HTTP resources. */
@Path(PropertyResource.ROUTE)
public class PropertyResource {
    static final String ROUTE = "/api/v3/properties/";

    private static final String ONE = "{path:.+}";
    private static final String STORE = "property.schema.put";
    private static final int OK = 200;
    private static final int CREATED = 201;
    private static final int NO_CONTENT = 204;

    private final Exchanges exchanges;
    private final CommandCalls calls;
    private final long maxValue;

    PropertyResource(Exchanges exchanges, CommandCalls calls, StoreLimits limits) {
        this.calls = calls;
        this.exchanges = exchanges;
        this.maxValue = limits.value().asLongValue();
    }

    /** The limit on a value counts decoded bytes, which base64 with line breaks exceeds by less than half. */
    static long withRoomForBase64(long maxValue) {
        return maxValue + maxValue / 2;
    }

    @GET
    @Operation(summary = "Lists properties, with the parameters of property.list")
    public Uni<Void> list(HttpServerRequest request) {
        return exchanges.serve(
                request,
                exchange -> calls.run(exchange, "property.list", exchange.query(), Input.NONE)
                        .chain(exchange::sendRead));
    }

    @GET
    @Path(ONE)
    @Operation(summary = "Reads a value, with its type and its revision as ETag")
    public Uni<Void> get(HttpServerRequest request) {
        return exchanges.serve(
                request,
                exchange -> calls.run(exchange, "property.value.get", parameters(exchange, List.of()), Input.NONE)
                        .chain(result -> answer(exchange, ((Result.Value) result).property())));
    }

    @HEAD
    @Path(ONE)
    @Operation(summary = "Reads a value's type, length and revision")
    public Uni<Void> head(HttpServerRequest request) {
        return get(request);
    }

    @PUT
    @Path(ONE)
    @Operation(
            summary =
                    "Creates or updates a property from the body; takes timeToLive or expiresIn, If-Match, If-None-Match and Idempotency-Key")
    public Uni<Void> put(HttpServerRequest request) {
        return exchanges.serve(request, exchange -> {
            Map<String, String> parameters = parameters(exchange, List.of("timeToLive", "ttl", "expiresIn"));

            exchange.requireRightToChange(STORE);
            Optional<ValueType> type = exchange.body().type();

            boolean encoded = type.filter(ValueType::isBase64).isPresent();
            return exchange.body()
                    .bytes(encoded ? withRoomForBase64(maxValue) : maxValue)
                    .chain(body -> calls.run(exchange, STORE, parameters, new Input.Content(body, type)))
                    .chain(result -> sendWritten(exchange, requireNonNull(((Result.Data) result).value())));
        });
    }

    @DELETE
    @Path(ONE)
    @Operation(summary = "Deletes a property; takes trashBin and If-Match")
    public Uni<Void> delete(HttpServerRequest request) {
        return exchanges.serve(
                request,
                exchange -> calls.run(
                                exchange,
                                "property.schema.delete",
                                parameters(exchange, List.of("trashBin", "trashBinTimeToLive")),
                                Input.NONE)
                        .chain(() -> exchange.response().status(NO_CONTENT).end()));
    }

    private static Map<String, String> parameters(Exchange exchange, List<String> allowed) {
        Map<String, String> parameters = exchange.query(allowed);
        parameters.put("path", exchange.pathAfter(ROUTE));
        return parameters;
    }

    private static Uni<Void> answer(Exchange exchange, Property property) {
        return exchange.preconditions().isNotModified(property.path(), property.revision())
                ? exchange.response().notModified(property.revision())
                : exchange.response().repeatable(true).content(property);
    }

    /** With an {@code Idempotency-Key} the result is the JSON that was stored of it. */
    private static Uni<Void> sendWritten(Exchange exchange, Object result) {
        Response response = exchange.response();
        if (result instanceof Written written) {
            return response.status(written.created() ? CREATED : OK)
                    .tagged(written.revision())
                    .json(result);
        }
        JsonNode stored = Json.parse(Json.write(result));
        return response.status(stored.path("result").asText().equals("create") ? CREATED : OK)
                .tagged(stored.path("revision").asLong())
                .json(result);
    }
}
