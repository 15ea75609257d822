package io.propstore.command.transfer;

import io.propstore.access.Right;
import io.propstore.concurrent.Unis;
import io.propstore.database.Sql;
import io.propstore.path.PropertyPath;
import io.propstore.property.Attributes;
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
        return taken(entries)
                .call(() ->
                        transaction.prefetch(entries.stream().map(this::path).toList()))
                .chain(taken -> Unis.each(
                        entries,
                        entry -> Uni.createFrom()
                                .deferred(() -> store(entry, taken))
                                .invoke(outcome -> tally = tally.plus(outcome))
                                .onFailure()
                                .transform(failure -> Entry.at(entry.line(), failure))));
    }

    /** What was in the trash bin, or has expired since, is skipped. */
    private Uni<Tally> store(Entry entry, Set<UUID> taken) {
        Envelope envelope = entry.envelope();
        Attributes attributes = envelope.toAttributes(namespace).arriving(Boolean.TRUE.equals(given.activate()));
        long now = edits.transaction().now();
        long created = envelope.created() == 0 ? now : Math.min(envelope.created(), now);
        Long expiry = attributes.expiry(created);
        if (envelope.trashed() || (expiry != null && expiry <= now)) {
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
            if (attributes.schema() != null) {
                // A schema's errors show what it holds.
                edits.caller().require(Right.READ, attributes.schema());
            }
            UUID uuid = origin.isEmpty() && taken.add(envelope.uuid()) ? envelope.uuid() : draft.uuid();
            draft.identity(uuid, envelope.created() == 0 && expiry == null ? draft.created() : created);
            return edits.save(
                            draft.value(envelope.value(), envelope.author())
                                    .attributes(old -> attributes)
                                    .tags(envelope.tags())
                                    .asReplacement(),
                            "imported")
                    .chain(saved ->
                            Unis.each(entry.attachments(), each -> uploads.attach(edits.transaction(), saved, each)))
                    .replaceWith(origin.isPresent() ? Tally.UPDATED : Tally.CREATED);
        });
    }

    private PropertyPath path(Entry entry) {
        return new PropertyPath(namespace, entry.envelope().path());
    }

    /** The entries' uuids that cannot be kept: those that a property has, in any namespace, and the missing one. */
    private Uni<Set<UUID>> taken(List<Entry> entries) {
        UUID[] uuids = entries.stream()
                .map(entry -> entry.envelope().uuid())
                .filter(uuid -> !uuid.equals(Entry.NO_UUID))
                .distinct()
                .toArray(UUID[]::new);
        // The query also has a long transaction store what it holds in memory.
        Uni<List<UUID>> found = uuids.length == 0 && !edits.transaction().isFull()
                ? Unis.of(List.of())
                : edits.transaction()
                        .read(
                                namespace,
                                () -> new Sql((Object) uuids)
                                        .rows(
                                                "SELECT uuid FROM property WHERE uuid = ANY($1)",
                                                row -> row.get(0, UUID.class)));
        return found.<Set<UUID>>map(HashSet::new).invoke(taken -> taken.add(Entry.NO_UUID));
    }
}
