package io.propstore.property.attachment;

import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Property;
import io.propstore.property.Store;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads attachments. It checks no rights: whoever may read a property may read them. */
@Singleton
public class Attachments {
    private final AttachmentRepository attachments;
    private final ContentRepository contents;
    private final Sweeper sweeper;

    Attachments(AttachmentRepository attachments, ContentRepository contents, Sweeper sweeper) {
        this.attachments = attachments;
        this.contents = contents;
        this.sweeper = sweeper;
    }

    /** In order of their names. */
    public Uni<List<Attachment>> list(Store store, Property property) {
        return store.read(property.path().namespace(), () -> attachments.list(property));
    }

    public Uni<Optional<Attachment>> find(Store store, Property property, String name) {
        return store.read(property.path().namespace(), () -> attachments.find(property, name));
    }

    public Uni<Attachment> get(Store store, Property property, String name) {
        return find(store, property, name).map(found -> found.orElseThrow(() -> Attachment.notFound(property, name)));
    }

    /** The uuids of those of the properties that have any. */
    public Uni<Set<UUID>> owners(Store store, String namespace, List<Property> properties) {
        return store.read(namespace, () -> attachments.owners(namespace, properties))
                .map(Set::copyOf);
    }

    public Uni<List<Chunk>> chunks(Store store, String namespace, Attachment attachment) {
        return store.read(namespace, () -> contents.chunks(namespace, attachment.id(), 0, Integer.MAX_VALUE));
    }

    public Uni<Chunk> chunk(Store store, String namespace, Attachment attachment, long index) {
        int wanted = (int) Math.min(index, Integer.MAX_VALUE);
        return store.read(namespace, () -> contents.chunks(namespace, attachment.id(), wanted, wanted))
                .map(found -> found.stream()
                        .findFirst()
                        .orElseThrow(() -> ErrorCode.NOT_FOUND.problem(
                                Problem.quote(attachment.name()) + " has no chunk " + index + ".")));
    }

    /** Keeps the content for as long as the reading takes, even if it is replaced or deleted meanwhile. */
    public Uni<Void> reading(String namespace, Attachment attachment, Supplier<Uni<Void>> reading) {
        return sweeper.leased(namespace, lease -> {
            lease.hold(attachment.id());
            return reading.get();
        });
    }

    /** Writes the bytes from one offset up to another of the chunks joined, reading a block whenever there is room. */
    public Uni<Void> copy(
            Store store, String namespace, List<Chunk> chunks, long from, long to, Function<Buffer, Uni<Void>> out) {
        AtomicLong passed = new AtomicLong();
        return Unis.each(chunks, chunk -> {
            long start = passed.getAndAdd(chunk.length());
            AtomicLong offset = new AtomicLong(Math.max(0, from - start));
            long end = Math.min(chunk.length(), to - start);
            return Unis.repeat(() -> offset.get() >= end
                    ? Unis.of(false)
                    : read(store, namespace, chunk, offset.get()).chain(bytes -> {
                        long left = end - offset.getAndAdd(bytes.length());
                        return out.apply(bytes.slice(0, (int) Math.min(bytes.length(), left)))
                                .replaceWith(true);
                    }));
        });
    }

    private Uni<Buffer> read(Store store, String namespace, Chunk chunk, long offset) {
        return store.read(namespace, () -> contents.read(namespace, chunk, offset))
                .map(found -> found.orElseThrow(() ->
                        ErrorCode.UNAVAILABLE.problem("The content was replaced while it was read. Read it again.")));
    }
}
