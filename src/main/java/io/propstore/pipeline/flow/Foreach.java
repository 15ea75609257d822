package io.propstore.pipeline.flow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.expression.ListBuilder;
import io.propstore.expression.Values;
import io.propstore.problem.ErrorCode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "foreach",
        summary =
                "Runs the steps up to `foreach.end` once for each item, which is `vars.<as>`; `vars.loop.<as>.index` counts from 0. Blocks nest.",
        parameters = Foreach.Parameters.class,
        effect = Declare.Effect.NONE,
        needs = Declare.Need.NOTHING,
        example = Foreach.EXAMPLE)
class Foreach implements FlowCommand<Foreach.Parameters> {
    static final String EXAMPLE = """
            - foreach: {in: [red, teal], as: colour}
            - property.schema.put:
                path: example/colour/${vars.loop.colour.index}
                value: ${vars.colour}
            - foreach.end:
            """;

    @RegisterForReflection
    record Parameters(
            @Param("A list, or a map, whose items are `{key, value}`; the body by default. Null has no items.")
            @Nullable
            JsonNode in,

            @Param(value = "The variable that holds the item; `item` by default.", syntax = Param.Syntax.LITERAL)
            @Nullable
            String as) {
        Parameters {
            if ("loop".equals(as)) {
                throw ErrorCode.INVALID_PARAMETER.problem(
                        "'vars.loop' holds the indexes of the loops. Choose another name for 'as'.");
            }
        }
    }

    @Override
    public Role role() {
        return Role.FOREACH;
    }

    @Override
    public void run(Parameters given, Flow flow) {
        JsonNode items = given.in() == null ? flow.input() : given.in();
        if (items.isValueNode() && !items.isNull()) {
            throw Values.failure("'in' must be a list or a map, not " + Values.describe(items) + ".");
        }
        if (items.isEmpty()) {
            flow.skipBranch();
        } else {
            JsonNode list = items.isArray() ? items : ListBuilder.entriesOf(items, flow.budget());
            flow.loop(list, requireNonNullElse(given.as(), "item"));
        }
    }
}
