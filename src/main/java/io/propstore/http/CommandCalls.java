package io.propstore.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.command.Call;
import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Input;
import io.propstore.command.ParameterType;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.KeyedCommands;
import io.propstore.pipeline.Requests;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Actor;
import io.propstore.property.Store;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Runs the one command of a request, on whichever route. It respects the request's preconditions and its
 * {@code Idempotency-Key}, or refuses them, so that no command has to.
 */
@Singleton
class CommandCalls {
    private static final String IF_REVISION = "ifRevision";
    private static final String PATH = "path";

    private final Commands commands;
    private final KeyedCommands keyed;

    CommandCalls(Commands commands, KeyedCommands keyed) {
        this.commands = commands;
        this.keyed = keyed;
    }

    /** Runs a command on parameters that are given as text. The preconditions of a read are tested on its result. */
    Uni<Result> run(Exchange exchange, String name, Map<String, String> parameters, Input input) {
        Declaration command = commands.declaration(name);
        Map<String, JsonNode> arguments = arguments(command, parameters);
        Call call = new Call(exchange.actor(), input, Optional.empty());
        if (command.isSafe()) {
            return commands.run(name, arguments, call);
        }
        RequestHeaders.checkWrite(exchange.request().headers());
        Function<Call, Uni<Result>> work = conditional(command, arguments, exchange.preconditions());
        Optional<String> key = exchange.body().header(Requests.IDEMPOTENCY_KEY);
        return key.isEmpty() || command.runsPipeline()
                ? work.apply(call)
                : keyed.run(command, arguments, key.get(), call, work);
    }

    private Function<Call, Uni<Result>> conditional(
            Declaration command, Map<String, JsonNode> arguments, Preconditions conditions) {
        if (conditions.isEmpty() || command.declare().testsPreconditions()) {
            return call -> commands.run(command.name(), arguments, call);
        }
        if (command.parameter(IF_REVISION).isEmpty()) {
            throw conditions.unsupported(command.name());
        }
        Optional<Long> revision = conditions.asRevision();
        if (revision.isPresent() && !arguments.containsKey(IF_REVISION)) {
            Map<String, JsonNode> extended = new LinkedHashMap<>(arguments);
            extended.put(IF_REVISION, LongNode.valueOf(revision.get()));
            return call -> commands.run(command.name(), extended, call);
        }
        JsonNode path = arguments.get(PATH);
        if (path == null || command.parameter(PATH).orElseThrow().type() != ParameterType.PATH) {
            throw ErrorCode.INVALID_PARAMETER.problem("Without the 'path' of one property, " + command.name()
                    + " takes only one condition: 'ifRevision', If-Match with one ETag, or 'If-None-Match: *'.");
        }
        return call -> {
            Actor actor = Commands.admit(command, call).actor();
            Store store = new ConditionalStore(actor, PropertyPath.parse(path.asText(), call.namespace()), conditions);
            return commands.run(command.name(), arguments, call.on(store));
        };
    }

    private static Map<String, JsonNode> arguments(Declaration command, Map<String, String> parameters) {
        parameters.keySet().forEach(command::checkName);
        Map<String, JsonNode> arguments = new LinkedHashMap<>();
        parameters.forEach((name, text) -> arguments.put(
                name,
                command.parameter(name)
                        .map(parameter -> parameter.argument(text))
                        .orElseGet(() -> TextNode.valueOf(text))));
        return arguments;
    }
}
