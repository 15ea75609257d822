package io.propstore.property.attachment;

import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import io.propstore.property.Store;
import io.propstore.property.Transaction;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes attachments. Bytes are staged first; the methods that take a transaction only hand them over. */
@Singleton
public class Uploads {
    private final AttachmentRepository attachments;
    private final ContentRepository contents;
    private final AttachmentLimits limits;
    private final long maxLength;
    private final long maxChunk;

    Uploads(AttachmentRepository attachments, ContentRepository contents, AttachmentLimits limits) {
        this.attachments = attachments;
        this.contents = contents;
        this.limits = limits;
        this.maxLength = limits.attachment().asLongValue();
        this.maxChunk = limits.chunk().asLongValue();
    }

    /** For a whole attachment, which is cut into chunks of the largest size. */
    public Staging stageWhole(Store store, Lease lease) {
        return new Staging(store, lease, contents, maxChunk, maxLength, limits.chunks());
    }

    /** For a whole attachment whose writer ends each chunk. */
    public Staging stageAsCut(Store store, Lease lease) {
        return new Staging(store, lease, contents, maxLength, maxLength, limits.chunks());
    }

    public Staging stageChunk(Store store, Lease lease) {
        return new Staging(store, lease, contents, maxChunk, maxChunk, 1);
    }

    /** Gives content to a property. An open upload leaves the finished content of its name in place until it is closed. */
    public Uni<Void> attach(Transaction transaction, Property property, Attachment content) {
        return transaction.read(
                transaction.namespace(),
                () -> attachments
                        .detach(property, content.name(), content.checksum() == null, content.id())
                        .chain(() -> attachments.attach(property, content))
                        .chain(attached -> attached
                                ? attachments.count(property)
                                : Uni.createFrom().failure(Staging.lost()))
                        .invoke(this::requireRoomFor)
                        .replaceWithVoid());
    }

    public void requireRoomFor(long count) {
        if (count > limits.attachments()) {
            throw ErrorCode.TOO_LARGE.problem("A property may have " + limits.attachments() + " attachments.");
        }
    }

    public Uni<Void> remove(Transaction transaction, Property property, String name) {
        return transaction
                .read(transaction.namespace(), () -> attachments.detach(property, name, false, null))
                .chain(rows -> rows > 0 ? Unis.done() : Uni.createFrom().failure(Attachment.notFound(property, name)));
    }

    /** Sets a staged chunk at an index of the open upload of its name, or after the last. */
    public Uni<Void> putChunk(Transaction transaction, Property property, Attachment staged, @Nullable Long index) {
        String namespace = transaction.namespace();
        return transaction
                .read(
                        namespace,
                        () -> attachments.resume(property, staged.name()).chain(found -> {
                            Attachment upload = found.orElseThrow(() -> notOpen(property, staged.name()));
                            return (index == null ? contents.nextIndex(namespace, upload.id()) : Unis.of(index))
                                    .chain(place -> {
                                        if (place >= limits.chunks()) {
                                            throw ErrorCode.TOO_LARGE.problem(
                                                    "An attachment may have " + limits.chunks() + " chunks.");
                                        }
                                        return attachments.swapChunk(
                                                namespace, upload.id(), staged.id(), place.intValue());
                                    });
                        }))
                .chain(length -> length.orElseThrow(Staging::lost) <= maxLength
                        ? Unis.done()
                        : Uni.createFrom()
                                .failure(ErrorCode.TOO_LARGE.problem(
                                        "An attachment may have " + maxLength + " bytes.")));
    }

    /** Answers false if there was nothing to close, and the finished content has that checksum. */
    public Uni<Boolean> close(Transaction transaction, Property property, String name, String checksum) {
        String namespace = transaction.namespace();
        return transaction.read(
                namespace,
                () -> attachments.resume(property, name).chain(open -> {
                    if (open.isPresent()) {
                        return contents.chunks(namespace, open.get().id(), 0, Integer.MAX_VALUE)
                                .map(chunks -> complete(open.get(), chunks))
                                .invoke(closed -> requireChecksum(closed, checksum))
                                .chain(closed -> attach(transaction, property, closed))
                                .replaceWith(true);
                    }
                    return attachments
                            .find(property, name)
                            .invoke(found ->
                                    requireChecksum(found.orElseThrow(() -> notOpen(property, name)), checksum))
                            .replaceWith(false);
                }));
    }

    private static Attachment complete(Attachment upload, List<Chunk> chunks) {
        for (int index = 0; index < chunks.size(); index++) {
            if (chunks.get(index).index() != index) {
                throw ErrorCode.INVALID_VALUE.problem(
                        "Chunk " + index + " of " + Problem.quote(upload.name()) + " is missing.");
            }
        }
        upload.requireLength(upload.expectedLength());
        return upload.closed(Md5.checksum(chunks.stream().map(Chunk::md5).toList()));
    }

    private static void requireChecksum(Attachment attachment, String given) {
        if (!given.strip().equalsIgnoreCase(attachment.checksum())) {
            throw ErrorCode.INVALID_VALUE.problem("The checksum " + Problem.quote(given) + " is not that of the "
                    + attachment.chunks() + " chunks of " + Problem.quote(attachment.name())
                    + ". It is 'md5=' and the hex MD5 of their hex MD5s joined.");
        }
    }

    private static Problem notOpen(Property property, String name) {
        return ErrorCode.NOT_FOUND.problem(Problem.quote(property.path()) + " has no open upload " + Problem.quote(name)
                + ". Open one with property.attachment.put and no body.");
    }
}
