package io.propstore.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import io.propstore.access.Right;
import io.propstore.command.Input;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.database.Database;
import io.propstore.expression.Budget;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.flow.Content;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Runs pipelines for those who wait for the result, which it answers as JSON text. A run outlives its client. */
@Singleton
public class Requests {
    public static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    /**
     * Who asks.
     *
     * @param idempotencyKey with it, a repeat of the request gets the first answer
     */
    public record Client(Actor actor, Optional<String> idempotencyKey) {
        public static Client of(Actor actor, Input.Request request) {
            return new Client(actor, request.header(IDEMPOTENCY_KEY));
        }

        String namespace() {
            return actor.caller().namespace();
        }

        Client in(String namespace) {
            return new Client(actor.as(actor.caller().in(namespace)), idempotencyKey);
        }
    }

    /** A request's body, with its type if that is given. */
    public record Body(Buffer bytes, Optional<ValueType> type) {
        public static Uni<Body> of(Input.Request request, long limit) {
            if (request.isMultipart()) {
                throw ErrorCode.INVALID_VALUE.problem(
                        "A pipeline takes no multipart form. Send a file as the body itself,"
                                + " with its Content-Type, or send the fields as JSON.");
            }
            Optional<ValueType> type = request.type();
            return request.bytes(limit).call(request.login()::present).map(bytes -> new Body(bytes, type));
        }
    }

    private final Engine engine;
    private final Executions executions;
    private final Segments segments;
    private final Workers workers;
    private final Idempotency idempotency;
    private final PropertyRepository properties;
    private final Quota room;

    Requests(
            Engine engine,
            Executions executions,
            Segments segments,
            Workers workers,
            Idempotency idempotency,
            PropertyRepository properties) {
        this.engine = engine;
        this.executions = executions;
        this.segments = segments;
        this.workers = workers;
        this.idempotency = idempotency;
        this.properties = properties;
        this.room = Quota.shared("runs of pipelines", engine.limits().runRequests(), 0, Duration.ZERO);
    }

    public Uni<String> runText(Buffer text, Client client) {
        return run(
                client,
                "",
                text,
                budget -> workers.forRequests(client.namespace(), () -> executions.adHoc(Input.text(text))));
    }

    public Uni<String> runStored(PropertyPath path, Body body, ObjectNode vars, Client client) {
        return runStored(path.toString(), reader(client).get(path), body, vars, client.in(path.namespace()));
    }

    public Uni<String> runStored(UUID uuid, Body body, Client client) {
        Actor actor = reader(client);
        String namespace = actor.caller().namespace();
        Uni<Property> found = actor.store()
                .read(namespace, () -> properties.withUuid(namespace, uuid, false))
                .map(any -> any.filter(
                                each -> !each.isTrashed() && actor.caller().may(Right.READ, each.path()))
                        .orElseThrow(
                                () -> ErrorCode.NOT_FOUND.problem("There is no property with the uuid " + uuid + ".")));
        return runStored(uuid.toString(), found, body, JsonNodeFactory.instance.objectNode(), client);
    }

    private Uni<String> runStored(String name, Uni<Property> found, Body body, ObjectNode vars, Client client) {
        return run(
                client,
                name + vars,
                body.bytes(),
                budget -> found.chain(property -> workers.forRequests(
                        client.namespace(),
                        () -> executions.stored(
                                property,
                                budget.temporarily(() -> Content.of(body.bytes(), body.type(), budget)),
                                vars))));
    }

    /** The rights are those that were confirmed after the body had arrived. */
    private static Actor reader(Client client) {
        Actor actor = client.actor();
        return actor.as(actor.confirmedCaller().using(RunPipeline.NAME));
    }

    private Uni<String> run(Client client, String target, Buffer body, Function<Budget, Uni<Execution>> start) {
        return Uni.createFrom().emitter(emitter -> {
            Quota.Lease place = room.lease(client.actor().caller().holder());
            place.require(1);
            Budget budget = engine.expressions().budget(engine.limits().runRequestTime());
            Unis.done()
                    .invoke(() -> budget.retain(body.length()))
                    .chain(() -> once(
                            client,
                            target,
                            body,
                            (ledger, checkpoint) -> (checkpoint == null
                                            ? start.apply(budget)
                                            : workers.forRequests(
                                                    client.namespace(), () -> executions.restore(checkpoint)))
                                    .chain(execution -> new RequestRun(
                                                    segments,
                                                    client.actor(),
                                                    ledger,
                                                    engine.limits().runRequestTime(),
                                                    execution)
                                            .run())))
                    .onTermination()
                    .invoke(() -> {
                        budget.close();
                        place.close();
                    })
                    .subscribe()
                    .with(emitter::complete, failure -> emitter.fail(Database.translate(failure)));
        });
    }

    private Uni<String> once(Client client, String target, Buffer body, Idempotency.Attempt attempt) {
        if (client.idempotencyKey().isEmpty()) {
            return attempt.run(Ledger.NONE, null);
        }
        return workers.forRequests(
                        client.namespace(),
                        () -> Hashing.sha256()
                                .newHasher()
                                .putInt(target.length())
                                .putString(target, UTF_8)
                                .putBytes(body.getBytes())
                                .hash()
                                .toString())
                .chain(fingerprint -> idempotency.once(
                        client.actor(),
                        client.namespace(),
                        client.idempotencyKey().get(),
                        fingerprint,
                        attempt));
    }
}
