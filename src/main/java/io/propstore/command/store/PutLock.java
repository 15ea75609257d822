package io.propstore.command.store;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.Lock;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.lock.put",
        aliases = "property.lock.create",
        summary = "Locks a property against every change by those outside the lock, or renews the lock.",
        parameters = PutLock.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        example = """
                - property.schema.put: {path: example/contract, value: Draft}
                - property.lock.put: {path: example/contract, ttl: 10m, details: Under review}
                """)
class PutLock implements Command<PutLock.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,

            @Param("Who is inside; `user` by default. `global` admits nobody, and `trash` moves it to the trash bin.")
            Lock.@Nullable Type type,

            @Param("The user, role, group or namespace. The caller's own user or namespace by default.") @Nullable
            String name,

            @Param(
                    value = "The time after which the lock lapses; 0 or none for never.",
                    aliases = "timeToLive",
                    unit = ChronoUnit.MILLIS)
            @Nullable
            Duration ttl,

            @Param("A note for whoever meets the lock.") @Nullable
            String details,

            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {}

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Lock.Type type = requireNonNullElse(given.type(), Lock.Type.USER);
        String holder = holder(type, given, call.caller());
        Long ttl =
                given.ttl() == null || given.ttl().isZero() ? null : given.ttl().toMillis();
        if (type == Lock.Type.TRASH || type == Lock.Type.GLOBAL) {
            call.caller().require(Right.MANAGE, given.path());
        }
        return call.actor()
                .change(
                        given.path(),
                        edits -> edits.existing(given.path(), given.ifRevision())
                                .chain(origin -> {
                                    if (type == Lock.Type.TRASH) {
                                        return Unis.of(edits.trash(
                                                origin, requireNonNullElse(ttl, Deletion.TRASH_TIME.toMillis())));
                                    }
                                    Lock lock = new Lock(edits.transaction().now(), ttl, type, holder, given.details())
                                            .setBy(call.caller());
                                    return edits.save(edits.draft(origin).lock(lock), null);
                                }))
                .map(property -> Result.of(Written.as("update", property)));
    }

    private static @Nullable String holder(Lock.Type type, Parameters given, Caller caller) {
        return switch (type) {
            case USER -> requireNonNullElse(given.name(), caller.name());
            case NAMESPACE -> requireNonNullElse(given.name(), caller.namespace());
            case ROLE, GROUP ->
                Optional.ofNullable(given.name())
                        .orElseThrow(() -> ErrorCode.INVALID_PARAMETER.problem(
                                "A lock of type " + type.word() + " needs a 'name'."));
            case GLOBAL, TRASH -> null;
        };
    }
}
