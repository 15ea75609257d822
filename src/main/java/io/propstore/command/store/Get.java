package io.propstore.command.store;

import static java.util.Objects.requireNonNull;

import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.path.PropertyPath;
import io.propstore.property.PropertyRepository;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.get",
        summary = "Answers a property's envelope, now or as of a revision.",
        parameters = Get.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = """
                - property.schema.put: {path: example/greeting, value: Hello}
                - property.get: {path: example/greeting}
                """)
class Get implements Command<Get.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) @Nullable PropertyPath path,
            @Param(Docs.UUID) @Nullable UUID uuid,

            @Param(value = "Show it as it was once this revision of the namespace had committed.", min = 1) @Nullable
            Long revision) {}

    private final PropertyRepository properties;
    private final Revisions revisions;

    Get(PropertyRepository properties, Revisions revisions) {
        this.properties = properties;
        this.revisions = revisions;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Identity identity = Identity.of(given.path(), given.uuid(), call);
        PropertyPath path = given.path();
        Long revision = given.revision();
        if (revision != null) {
            if (path != null) {
                call.caller().require(Right.READ, path);
            }
            return call.store()
                    .readTogether(identity.namespace(), () -> revisions.get(identity, revision, call.caller()))
                    .map(Result::of);
        }
        if (path != null) {
            return call.actor().get(path).map(Result::of);
        }
        return call.store()
                .read(
                        identity.namespace(),
                        () -> properties.withUuid(identity.namespace(), requireNonNull(given.uuid()), false))
                .map(found -> Result.of(found.filter(
                                each -> !each.isTrashed() && call.caller().may(Right.READ, each.path()))
                        .orElseThrow(() -> identity.notFound(""))));
    }
}
