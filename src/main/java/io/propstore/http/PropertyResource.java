package io.propstore.http;

import static java.util.Objects.requireNonNull;

import io.propstore.command.Input;
import io.propstore.command.Result;
import io.propstore.command.store.Written;
import io.propstore.property.Property;
import io.propstore.property.StoreLimits;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpHeaders;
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
    private static final int OK = 200;
    private static final int CREATED = 201;
    private static final int NO_CONTENT = 204;
    private static final int NOT_MODIFIED = 304;

    private final Exchanges exchanges;
    private final long maxValue;

    PropertyResource(Exchanges exchanges, StoreLimits limits) {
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
                exchange -> exchanges
                        .run("property.list", exchange.query(), exchange.call(Input.NONE))
                        .chain(exchange.response().repeatable(true)::send));
    }

    @GET
    @Path(ONE)
    @Operation(summary = "Reads a value, with its type and its revision as ETag")
    public Uni<Void> get(HttpServerRequest request) {
        return exchanges.serve(
                request,
                exchange -> exchanges
                        .run("property.value.get", parameters(exchange, List.of()), exchange.call(Input.NONE))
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
                    "Creates or updates a property from the body; takes timeToLive or expiresIn, If-Match and If-None-Match")
    public Uni<Void> put(HttpServerRequest request) {
        return exchanges.serve(request, exchange -> {
            Map<String, String> parameters = parameters(exchange, List.of("timeToLive", "ttl", "expiresIn"));
            Optional<ValueType> type = exchange.body().type();
            type.ifPresent(given -> parameters.put("type", (given.isText() ? given : given.encoded()).toString()));
            boolean encoded = type.filter(ValueType::isBase64).isPresent();
            return exchange.body()
                    .bytes(encoded ? withRoomForBase64(maxValue) : maxValue)
                    .chain(body -> {
                        if (encoded) {
                            parameters.put("value", Input.text(body));
                        }
                        return write(exchange, "property.schema.put", parameters, new Input.Content(body, type));
                    })
                    .chain(result -> answer(exchange, (Written) requireNonNull(((Result.Data) result).value())));
        });
    }

    @DELETE
    @Path(ONE)
    @Operation(summary = "Deletes a property; takes trashBin and If-Match")
    public Uni<Void> delete(HttpServerRequest request) {
        return exchanges.serve(
                request,
                exchange -> write(
                                exchange,
                                "property.schema.delete",
                                parameters(exchange, List.of("trashBin", "trashBinTimeToLive")),
                                Input.NONE)
                        .chain(() -> exchange.response().status(NO_CONTENT).end()));
    }

    private Uni<Result> write(Exchange exchange, String command, Map<String, String> parameters, Input input) {
        return Preconditions.of(exchange)
                .write(
                        exchange.actor(),
                        command,
                        parameters,
                        () -> exchanges.run(command, parameters, exchange.call(input)));
    }

    private static Map<String, String> parameters(Exchange exchange, List<String> allowed) {
        Map<String, String> parameters = exchange.query(allowed);
        parameters.put("path", exchange.pathAfter(ROUTE));
        return parameters;
    }

    private static Uni<Void> answer(Exchange exchange, Property property) {
        Preconditions conditions = Preconditions.of(exchange);
        conditions.requireMatch(property.path(), property.revision());
        return conditions.isKnown(property.revision())
                ? tagged(exchange, NOT_MODIFIED, property.revision()).end()
                : exchange.response().repeatable(true).content(property);
    }

    private static Uni<Void> answer(Exchange exchange, Written written) {
        return tagged(exchange, written.created() ? CREATED : OK, written.revision())
                .json(written);
    }

    private static Response tagged(Exchange exchange, int status, long revision) {
        return exchange.response().status(status).header(HttpHeaders.ETAG, Response.entityTag(revision));
    }
}
