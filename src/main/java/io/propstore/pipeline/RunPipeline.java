package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.propstore.command.Call;
import io.propstore.command.Declare;
import io.propstore.command.Input;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.expression.Values;
import io.propstore.path.PropertyPath;
import io.propstore.pipeline.flow.Flow;
import io.propstore.pipeline.flow.FlowCommand;
import io.propstore.pipeline.flow.Role;
import io.propstore.problem.ErrorCode;
import io.propstore.property.StoreLimits;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = RunPipeline.NAME,
        summary =
                "Runs a stored pipeline on the body, within the caller's transaction, and answers its result. It has only the rights that both the caller and its author have.",
        parameters = RunPipeline.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = """
                - property.schema.put:
                    path: example/times
                    type: application/yaml; type=pipeline
                    evalValue: false
                    value: 'pipeline: [body.set: "${body * vars.factor}"]'
                - pipeline.run: {path: example/times, input: 6, vars: {factor: 7}}
                - assert: {expect: 42}
                """)
class RunPipeline implements FlowCommand<RunPipeline.Parameters> {
    static final String NAME = "pipeline.run";

    @RegisterForReflection
    record Parameters(
            @Param("The pipeline's path.") PropertyPath path,

            @Param(
                    "A map of variables, which replace those of the same name in its `vars`. It sees no others of the caller.")
            @Nullable
            JsonNode vars) {
        Parameters {
            if (vars != null && !vars.isNull() && !vars.isObject()) {
                throw ErrorCode.INVALID_PARAMETER.problem("'vars' must be a map, not " + Values.describe(vars) + ".");
            }
        }

        ObjectNode variables() {
            return vars instanceof ObjectNode given ? given : JsonNodeFactory.instance.objectNode();
        }
    }

    private final Requests requests;
    private final long maxBody;

    RunPipeline(Requests requests, StoreLimits limits) {
        this.requests = requests;
        this.maxBody = limits.value().asLongValue();
    }

    @Override
    public Role role() {
        return Role.CALL;
    }

    @Override
    public void run(Parameters given, Flow flow) {
        flow.call(given.path(), given.variables());
    }

    /** As a lone command it is a pipeline request. */
    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Input.Request request = (Input.Request) call.input();
        Requests.Client client = Requests.Client.of(call.actor(), request);
        return Requests.Body.of(request, maxBody)
                .chain(body -> requests.runStored(given.path(), body, given.variables(), client))
                .map(Result::json);
    }
}
