package io.propstore.http;

import io.propstore.command.Result;
import io.propstore.pipeline.PipelineLimits;
import io.propstore.pipeline.Requests;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The route of ad hoc pipelines. */
@Path(PipelineResource.ROUTE)
public class PipelineResource {
    static final String ROUTE = "/api/v3/pipeline";

    private final Exchanges exchanges;
    private final Requests requests;
    private final long maxText;

    PipelineResource(Exchanges exchanges, Requests requests, PipelineLimits limits) {
        this.exchanges = exchanges;
        this.requests = requests;
        this.maxText = limits.pipelineText().asLongValue();
    }

    @POST
    @Operation(summary = "Runs the YAML or JSON pipeline in the body, and answers its result; takes Idempotency-Key")
    public Uni<Void> run(HttpServerRequest request) {
        return serve(
                exchanges,
                request,
                (exchange, client) -> exchange.body().bytes(maxText).chain(text -> requests.runText(text, client)));
    }

    /** Answers a request with the result of a run. */
    static Uni<Void> serve(
            Exchanges exchanges, HttpServerRequest request, BiFunction<Exchange, Requests.Client, Uni<String>> run) {
        return exchanges.serve(request, exchange -> {
            exchange.query(List.of());
            exchange.preconditions().requireNone("A pipeline");
            RequestHeaders.checkWrite(request.headers());
            Requests.Client client = Requests.Client.of(exchange.actor(), exchange.body());
            return exchange.login()
                    .during(exchange.response().room().awaitCredit().chain(() -> run.apply(exchange, client)))
                    .chain(json -> exchange.sendOutcome(Result.json(json)));
        });
    }
}
