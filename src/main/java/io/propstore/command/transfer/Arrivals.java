package io.propstore.command.transfer;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Right;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.property.Attributes;
import io.propstore.property.Draft;
import io.propstore.property.Edits;
import io.propstore.property.Envelope;
import io.propstore.property.Property;
import io.propstore.property.Transaction;
import io.propstore.property.attachment.Uploads;
import io.smallrye.mutiny.Uni;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores entries of an import in one transaction. */
final class Arrivals {
    private final Edits edits;
    private final Uploads uploads;
    private final Import.Parameters given;
    private final String namespace;
    private Tally tally = Tally.NONE;

    Arrivals(Edits edits, Uploads uploads, Import.Parameters given) {
        this.edits = edits;
        this.uploads = uploads;
        this.given = given;
        this.namespace = edits.transaction().namespace();
    }

    Tally tally() {
        return tally;
    }

    Uni<Void> store(List<Entry> entries) {
        Transaction transaction = edits.transaction();
        return availableUuids(entries)
                .call(() ->
                        transaction.prefetch(entries.stream().map(this::path).toList()))
                .chain(available -> Unis.each(
                        entries,
                        entry -> Uni.createFrom()
                                .deferred(() -> store(entry, available))
                                .invoke(outcome -> tally = tally.plus(outcome))
                                .onFailure()
                                .transform(entry::located)));
    }

    /** What was in the trash bin, or has expired since, is skipped. */
    private Uni<Tally> store(Entry entry, Set<UUID> available) {
        Envelope envelope = entry.envelope();
        Attributes stated = envelope.toAttributes(namespace);
        Long expiry = stated.expiry(created(entry));
        if (envelope.trashed()
                || (expiry != null && expiry <= edits.transaction().now())) {
            return Unis.of(Tally.SKIPPED);
        }
        return edits.draft(path(entry), null).chain(draft -> {
            Optional<Property> origin = draft.origin();
            if (origin.isPresent() && given.strategy() == Import.Strategy.ROLLBACK) {
                throw Property.alreadyExists(draft.path());
            }
            if (origin.isPresent() && given.strategy() != Import.Strategy.UPDATE) {
                return Unis.of(Tally.SKIPPED);
            }
            if (stated.schema() != null) {
                // A schema's errors show what it holds.
                edits.caller().require(Right.READ, stated.schema());
            }
            UUID uuid = origin.isEmpty() && available.remove(envelope.uuid()) ? envelope.uuid() : draft.uuid();
            fillAttributes(draft, entry, stated);
            fillContent(draft, entry);
            draft.identity(uuid, envelope.created() == 0 ? draft.created() : created(entry));
            return edits.save(draft.asReplacement(), "imported")
                    .chain(saved ->
                            Unis.each(entry.attachments(), each -> uploads.attach(edits.transaction(), saved, each)))
                    .replaceWith(origin.isPresent() ? Tally.UPDATED : Tally.CREATED);
        });
    }

    private static void fillContent(Draft draft, Entry entry) {
        Envelope envelope = entry.envelope();
        if (entry.names("value") || draft.origin().isEmpty()) {
            draft.value(envelope.value(), envelope.author());
        }
        if (entry.names("defaultValue")) {
            draft.defaultValue(envelope.defaultValue());
        }
        if (entry.names("tags")) {
            draft.tags(envelope.tags());
        }
    }

    /** What the line does not name stays as it is. */
    private void fillAttributes(Draft draft, Entry entry, Attributes stated) {
        boolean activate = Boolean.TRUE.equals(given.activate());
        if (entry.names("schema")) {
            draft.retyping();
        }
        draft.attributes(
                old -> old.withType(entry.names("type") || draft.origin().isEmpty() ? stated.type() : old.type())
                        .withSchema(entry.names("schema") ? stated.schema() : old.schema())
                        .withTimeToLive(timeToLive(draft, entry, stated, old))
                        .withEnabled(requireNonNullElse(entry.envelope().enabled(), activate || old.enabled()))
                        .arriving(old, activate));
    }

    /** It counts from creation, so it is adjusted where the line names only one of the two. */
    private @Nullable Double timeToLive(Draft draft, Entry entry, Attributes stated, Attributes old) {
        long later = created(entry) - draft.created();
        boolean dated = entry.envelope().created() != 0;
        return entry.names("timeToLive")
                ? stated.restartedAtAge(dated ? 0 : later).timeToLive()
                : old.restartedAtAge(dated ? -later : 0).timeToLive();
    }

    /** When the line says that its property was created, or else now. */
    private long created(Entry entry) {
        long now = edits.transaction().now();
        return entry.envelope().created() == 0 ? now : Math.min(entry.envelope().created(), now);
    }

    private PropertyPath path(Entry entry) {
        return new PropertyPath(namespace, entry.envelope().path());
    }

    private Uni<Set<UUID>> availableUuids(List<Entry> entries) {
        UUID[] uuids = entries.stream()
                .map(entry -> entry.envelope().uuid())
                .filter(uuid -> !uuid.equals(Entry.NO_UUID))
                .distinct()
                .toArray(UUID[]::new);
        // The query also has a long transaction store what it holds in memory.
        return uuids.length == 0 && !edits.transaction().isFull()
                ? Unis.of(new HashSet<>())
                : edits.transaction().read(namespace, () -> Uuids.available(uuids, namespace, edits.caller()));
    }
}
