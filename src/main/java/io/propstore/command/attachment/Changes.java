package io.propstore.command.attachment;

import com.google.common.primitives.Longs;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Written;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.propstore.property.Store;
import io.propstore.property.Transaction;
import io.propstore.property.attachment.AttachmentLimits;
import io.propstore.property.attachment.Attachments;
import io.propstore.property.attachment.Lease;
import io.propstore.property.attachment.Sweeper;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the commands that change attachments share. */
@Singleton
class Changes {
    /** A change of a property's attachments. It answers whether that is to be told, by {@code property.updated}. */
    @FunctionalInterface
    interface Step {
        Uni<Boolean> apply(Transaction transaction, Property property);
    }

    /** What is changed. The name is unknown if the parts of a multipart body give it. */
    record Target(
            PropertyPath path,
            @Nullable String name,
            @Nullable Long ifRevision) {}

    private final Sweeper sweeper;
    private final Attachments attachments;
    private final Quota turns;

    Changes(Sweeper sweeper, Attachments attachments, AttachmentLimits limits, Streams streams) {
        this.sweeper = sweeper;
        this.attachments = attachments;
        this.turns = streams.turns("uploads", limits.transfers());
    }

    /** Stages bytes, unless the change is sure to be refused, and then makes the change. */
    Uni<Result> upload(Call call, Target target, Function<Lease, Uni<Step>> stage) {
        PropertyPath path = target.path();
        return call.actor()
                .change(path, edits -> writable(edits, target))
                .call(property -> requireConditions(call, call.store(), property, target))
                .chain(() -> Streams.inTurn(
                        turns,
                        call,
                        () -> sweeper.leased(
                                path.namespace(),
                                lease -> stage.apply(lease).chain(step -> make(call, target, step)))));
    }

    Uni<Result> make(Call call, Target target, Step step) {
        return call.actor()
                .transact(
                        target.path().namespace(),
                        edits -> writable(edits, target)
                                .call(origin -> requireConditions(call, edits.transaction(), origin, target))
                                .chain(origin -> step.apply(edits.transaction(), origin)
                                        .chain(told -> told ? edits.save(edits.draft(origin), null) : Unis.of(origin)))
                                .map(property -> Result.of(
                                        new Written("update", property.path(), property.uuid(), property.revision())))
                                .call(result -> call.receipt().record(result, edits.transaction())));
    }

    /** The length that the request says its body has, or 0. */
    static long announced(Call call) {
        return Streams.header(call, "Content-Length").map(Longs::tryParse).orElse(0L);
    }

    private static Uni<Property> writable(Edits edits, Target target) {
        edits.caller().require(Right.WRITE, target.path());
        return edits.existing(target.path(), target.ifRevision()).invoke(edits::requireUnlocked);
    }

    /** The conditions are about the finished attachment. A tag may be its own or its property's. */
    private Uni<?> requireConditions(Call call, Store store, Property property, Target target) {
        Preconditions conditions = Preconditions.of(call.input());
        String name = target.name();
        if (conditions.isEmpty()) {
            return Unis.done();
        }
        if (name == null) {
            throw conditions.unsupported("An upload without 'name'");
        }
        return attachments
                .find(store, property, name)
                .invoke(found -> conditions.requireMet(
                        name,
                        found.filter(attachment -> attachment.checksum() != null)
                                .<List<?>>map(attachment -> List.of(attachment.id(), property.revision()))
                                .orElse(List.of())));
    }
}
