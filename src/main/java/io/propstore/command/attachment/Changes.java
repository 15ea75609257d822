package io.propstore.command.attachment;

import com.google.common.primitives.Longs;
import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.command.store.Written;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.propstore.property.Transaction;
import io.propstore.property.attachment.AttachmentLimits;
import io.propstore.property.attachment.Lease;
import io.propstore.property.attachment.Sweeper;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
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

    private final Sweeper sweeper;
    private final Quota turns;

    Changes(Sweeper sweeper, AttachmentLimits limits, Streams streams) {
        this.sweeper = sweeper;
        this.turns = streams.turns("uploads", limits.transfers());
    }

    /** Stages bytes, unless the change is sure to be refused, and then makes the change. */
    Uni<Result> upload(Call call, PropertyPath path, @Nullable Long ifRevision, Function<Lease, Uni<Step>> stage) {
        return call.actor()
                .change(path, edits -> writable(edits, path, ifRevision))
                .chain(() -> Streams.inTurn(
                        turns,
                        call,
                        () -> sweeper.leased(
                                path.namespace(),
                                lease -> stage.apply(lease).chain(step -> make(call, path, ifRevision, step)))));
    }

    static Uni<Result> make(Call call, PropertyPath path, @Nullable Long ifRevision, Step step) {
        return call.actor()
                .transact(
                        path.namespace(),
                        edits -> writable(edits, path, ifRevision)
                                .chain(origin -> step.apply(edits.transaction(), origin)
                                        .chain(told -> told ? edits.save(edits.draft(origin), null) : Unis.of(origin))))
                .map(property ->
                        Result.of(new Written("update", property.path(), property.uuid(), property.revision())));
    }

    /** The length that the request says its body has, or 0. */
    static long announced(Call call) {
        return Streams.header(call, "Content-Length").map(Longs::tryParse).orElse(0L);
    }

    private static Uni<Property> writable(Edits edits, PropertyPath path, @Nullable Long ifRevision) {
        edits.caller().require(Right.WRITE, path);
        return edits.existing(path, ifRevision).invoke(edits::requireUnlocked);
    }
}
