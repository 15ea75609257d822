package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.propstore.access.AdminSeal;
import io.propstore.access.Caller;
import io.propstore.command.Call;
import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Declare;
import io.propstore.command.Input;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.concurrent.Unis;
import io.propstore.json.Json;
import io.propstore.path.PropertyPath;
import io.propstore.property.Store;
import io.propstore.property.ValueType;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs a lone command once for each {@code Idempotency-Key}. A command that fits one transaction commits together with
 * its answer. Any other hands its answer to the call's receipt, or has it stored just after it has ended.
 */
@Singleton
public class KeyedCommands {
    /** What is kept of the first request: the digest of a body that the command read itself, and its result as JSON. */
    @RegisterForReflection
    record Answer(String body, String result) {}

    private final Commands commands;
    private final Idempotency idempotency;
    private final Streams streams;
    private final AdminSeal seal;

    KeyedCommands(Commands commands, Idempotency idempotency, Streams streams, AdminSeal seal) {
        this.commands = commands;
        this.idempotency = idempotency;
        this.streams = streams;
        this.seal = seal;
    }

    /**
     * Returns the result of the first request with the key. The command goes on if its client disconnects.
     *
     * @param work runs the command with these arguments in the call that it is given
     */
    public Uni<Result> run(
            Declaration command,
            Map<String, JsonNode> arguments,
            String key,
            Call call,
            Function<Call, Uni<Result>> work) {
        Caller caller = Commands.admit(command, call).caller();
        List<String> namespaces = namespaces(command, arguments, caller);
        namespaces.forEach(caller::requireNamespace);
        Keyed request = new Keyed(command, namespaces, key, call, work);
        return Unis.uncancellable(Unis.onWorker(() -> fingerprint(command, arguments, call))
                .emitOn(Unis.currentExecutor())
                .chain(fingerprint -> idempotency.once(
                        call.actor(), request.namespace, key, fingerprint, (ledger, _) -> request.attempt(ledger)))
                .chain(request::answer));
    }

    /** Those of the command's paths and patterns, and of the {@code location} at which it looks for data stores. */
    private List<String> namespaces(Declaration command, Map<String, JsonNode> arguments, Caller caller) {
        Stream<String> ofLocation = Stream.ofNullable(arguments.get("location"))
                .map(JsonNode::asText)
                .filter(location -> !location.isEmpty())
                .map(location ->
                        PropertyPath.parse(location, caller.namespace()).namespace());
        return Stream.concat(commands.binding(command, arguments, caller).namespaces().stream(), ofLocation)
                .distinct()
                .toList();
    }

    private String fingerprint(Declaration command, Map<String, JsonNode> arguments, Call call) {
        Hasher hasher = (isConfidential(command) ? seal.hashFunction() : Hashing.sha256())
                .newHasher()
                .putBytes(Json.bytes(List.of(command.name(), call.namespace(), new TreeMap<>(arguments))));
        if (call.input() instanceof Input.Content(Buffer bytes, Optional<ValueType> type)) {
            hasher.putBytes(Json.bytes(type.map(ValueType::toString).orElse("")))
                    .putBytes(bytes.getBytes());
        }
        return hasher.hash().toString();
    }

    /** An administrator's arguments and answers may be secrets and tokens. */
    private static boolean isConfidential(Declaration command) {
        return command.declare().needs() == Declare.Need.ADMINISTRATOR;
    }

    private final class Keyed {
        private final Declaration command;
        private final String namespace;
        private final String key;
        private final Call call;
        private final Function<Call, Uni<Result>> work;
        private final Input input;
        private final boolean fitsOneTransaction;
        private boolean ran;

        Keyed(Declaration command, List<String> namespaces, String key, Call call, Function<Call, Uni<Result>> work) {
            this.command = command;
            // An administrator's command may delete the namespace that it is called in.
            String own = isConfidential(command) ? Caller.MAIN : call.namespace();
            this.namespace = namespaces.isEmpty() ? own : namespaces.getLast();
            this.key = key;
            this.call = call;
            this.work = work;
            Declare declare = command.declare();
            boolean readsBody =
                    declare.needsInput() || declare.streamsInput() || declare.effect() != Declare.Effect.WRITES;
            // A form has been read as the arguments, which the fingerprint covers.
            this.input = readsBody
                            && call.input() instanceof Input.Request request
                            && (declare.needsInput() || !request.isForm())
                    ? new DigestedRequest(request)
                    : call.input();
            this.fitsOneTransaction = !readsBody && !declare.httpOnly() && namespaces.size() <= 1;
        }

        Uni<String> attempt(Ledger ledger) {
            ran = true;
            if (fitsOneTransaction) {
                return call.actor()
                        .transact(
                                namespace,
                                edits -> work.apply(call.on(edits.transaction()))
                                        .chain(result -> record(result, ledger, edits.transaction())));
            }
            AtomicReference<String> recorded = new AtomicReference<>();
            Call.Receipt receipt = (result, transaction) ->
                    record(result, ledger, transaction).invoke(recorded::set).replaceWithVoid();
            return work.apply(new Call(call.actor(), input, call.location(), receipt))
                    .chain(result ->
                            recorded.get() == null ? record(result, ledger, call.store()) : Unis.of(recorded.get()));
        }

        /** A repeat reads its own body to the end, to tell whether it is the same. */
        Uni<Result> answer(String stored) {
            String json = isConfidential(command)
                    ? seal.open(stored, key).orElseThrow(() -> Idempotency.reused(key))
                    : stored;
            Answer first = Json.read(json, Answer.class);
            Uni<Void> read = ran || !(input instanceof DigestedRequest)
                    ? Unis.done()
                    : streams.receive(input, body -> body.forEach(_ -> Unis.done()));
            return read.map(_ -> {
                if (!first.body().equals(bodyDigest())) {
                    throw Idempotency.reused(key);
                }
                return Result.json(first.result());
            });
        }

        private Uni<String> record(Result result, Ledger ledger, Store store) {
            String json = Json.write(new Answer(bodyDigest(), Json.write(((Result.Data) result).value())));
            String stored = isConfidential(command) ? seal.close(json, key) : json;
            return ledger.note(new Progress(null, stored, null, false, Journal.EMPTY), store)
                    .replaceWith(stored);
        }

        private String bodyDigest() {
            return input instanceof DigestedRequest request ? request.digest() : "";
        }
    }
}
