package io.propstore.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import io.propstore.command.Commands;
import io.propstore.pipeline.reference.Description;
import io.quarkus.arc.Unremovable;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;

/** Gives each command that can be called by itself an operation in the OpenAPI document. It runs on request, to spare the start. */
@Singleton
@Unremovable
@OpenApiFilter(stages = OpenApiFilter.RunStage.RUNTIME_PER_REQUEST)
public class CommandOperations implements OASFilter {
    private static final String VALUE = "value";

    private final Commands commands;

    CommandOperations(Commands commands) {
        this.commands = commands;
    }

    @Override
    public void filterOpenAPI(OpenAPI document) {
        for (Description command : Description.allOf(commands)) {
            if (command.alone()) {
                document.getPaths()
                        .addPathItem(
                                CommandResource.ROUTE + command.name(),
                                OASFactory.createPathItem().POST(operation(command)));
            }
        }
    }

    private static Operation operation(Description command) {
        Operation operation = OASFactory.createOperation()
                .operationId(command.name())
                .summary(command.summary())
                .description("The parameters may also be sent as a form, and the method may be GET.")
                .addTag(command.name().substring(0, Math.max(0, command.name().indexOf('.'))))
                .addSecurityRequirement(OASFactory.createSecurityRequirement().addScheme("token"))
                .responses(OASFactory.createAPIResponses()
                        .addAPIResponse(
                                "200",
                                OASFactory.createAPIResponse()
                                        .description("The result")
                                        .content(content("application/json")))
                        .defaultValue(OASFactory.createAPIResponse()
                                .description("A refusal")
                                .content(content(Response.PROBLEM))));
        command.parameters().forEach(parameter -> operation.addParameter(parameter(parameter)));
        if (command.parameters().stream().anyMatch(parameter -> parameter.name().equals(VALUE))) {
            operation.requestBody(OASFactory.createRequestBody()
                    .required(false)
                    .description("Stands for `value`.")
                    .content(content("text/plain")));
        }
        return operation;
    }

    /** In a query every parameter is text, so a map or list is described by what that text must be. */
    private static Parameter parameter(Description.Described parameter) {
        JsonNode given = parameter.schema();
        Schema schema = OASFactory.createSchema()
                .addType(Schema.SchemaType.valueOf(
                        Ascii.toUpperCase(requireNonNullElse(given.path("type").textValue(), "string"))))
                .format(given.path("format").textValue())
                .minimum(given.has("minimum") ? given.path("minimum").decimalValue() : null);
        given.path("enum").forEach(word -> schema.addEnumeration(word.asText()));
        return OASFactory.createParameter()
                .in(Parameter.In.QUERY)
                .name(parameter.name())
                .description(parameter.description() + " It must be " + parameter.expects() + ".")
                .required(parameter.required() && !parameter.name().equals(VALUE))
                .schema(schema);
    }

    private static Content content(String type) {
        return OASFactory.createContent().addMediaType(type, OASFactory.createMediaType());
    }
}
