package io.propstore.property;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Caller;
import io.propstore.access.Right;
import io.propstore.concurrent.Unis;
import io.propstore.event.Event;
import io.propstore.event.Payload;
import io.propstore.event.Subject;
import io.propstore.event.Trace;
import io.propstore.json.Json;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one caller can make in a transaction. Each checks rights, locks and rules, and then records exactly
 * one event; a change that takes the path of an expired property records that one's expiry first.
 */
public final class Edits {
    private final Transaction transaction;
    private final Caller caller;
    private final Trace trace;

    Edits(Transaction transaction, Caller caller, Trace trace) {
        this.transaction = transaction;
        this.caller = caller;
        this.trace = trace;
    }

    public Transaction transaction() {
        return transaction;
    }

    public Caller caller() {
        return caller;
    }

    /** What is at a path, for a caller with some right to change it; {@code ifRevision} 0 expects nothing there. */
    public Uni<Optional<Property>> open(PropertyPath path, @Nullable Long ifRevision) {
        if (!caller.may(Right.MANAGE, path)) {
            caller.require(Right.WRITE, path);
        }
        return transaction
                .find(path)
                .invoke(found ->
                        requireRevision(path, found.map(Property::revision).orElse(0L), ifRevision));
    }

    /** As {@link #open}, for a property that must exist. */
    public Uni<Property> existing(PropertyPath path, @Nullable Long ifRevision) {
        return open(path, ifRevision).map(found -> found.orElseThrow(() -> Property.notFound(path)));
    }

    public static void requireRevision(PropertyPath path, long actual, @Nullable Long expected) {
        if (expected != null && expected != actual) {
            String is = actual == 0 ? " does not exist" : " is at revision " + actual;
            String wanted = expected == 0 ? "not to exist" : "at revision " + expected;
            throw ErrorCode.REVISION_MISMATCH.problem(Problem.quote(path) + is + ", but was expected " + wanted + ".");
        }
    }

    /** A draft of what is at the path, or of a new property there. A caller without rights is not told which it is. */
    public Uni<Draft> draft(PropertyPath path, @Nullable Long ifRevision) {
        if (!caller.may(Right.WRITE, path) && !caller.may(Right.MANAGE, path)) {
            throw ErrorCode.FORBIDDEN.problem("This needs the right 'manage' on " + Problem.quote(path)
                    + " to create it, or 'write' to change its value. " + Problem.quote(caller.signature())
                    + " has neither.");
        }
        return open(path, ifRevision).map(found -> new Draft(path, found.orElse(null), transaction.now()));
    }

    public Draft draft(Property origin) {
        return new Draft(origin.path(), origin, transaction.now());
    }

    /** Emits {@code property.created} or {@code property.updated}. */
    public Uni<Property> save(Draft draft, @Nullable String reason) {
        draft.origin().ifPresent(this::requireUnlocked);
        return saveDespiteLock(draft, reason);
    }

    /** Removes a lock, which its holders and administrators may. Emits {@code property.updated}. */
    public Uni<Property> unlock(Property origin) {
        if (!caller.isAdministrator() && requireNonNull(origin.lock()).type() != Lock.Type.GLOBAL) {
            requireUnlocked(origin);
        }
        return saveDespiteLock(draft(origin).lock(null), null);
    }

    /** Emits {@code property.moved}. */
    public Uni<Property> move(Property origin, PropertyPath to) {
        caller.require(Right.READ, origin.path());
        requireRemovable(origin);
        return arrive(origin, to)
                .invoke(target -> record(Event.MOVED, origin, target, null, Payload.of(origin.path(), to)));
    }

    /** Emits {@code property.created} with the reason {@code restored}. */
    public Uni<Property> restore(Property trashed) {
        return arrive(trashed, trashed.path())
                .invoke(target -> record(Event.CREATED, trashed, target, "restored", Payload.of(null, target)));
    }

    /** Emits {@code property.deleted} with the reason {@code deleted}. */
    public void delete(Property origin) {
        requireRemovable(origin);
        record(Event.DELETED, origin, null, "deleted", Payload.of(origin, null));
    }

    /** As {@link #delete}, for a data store's content, which the right {@code write} suffices to remove. */
    public void deleteContent(Property origin) {
        caller.require(Right.WRITE, origin.path());
        requireUnlocked(origin);
        record(Event.DELETED, origin, null, "deleted", Payload.of(origin, null));
    }

    /** Emits {@code property.deleted} with the reason {@code trashed}. */
    public Property trash(Property origin, long forMillis) {
        requireRemovable(origin);
        Property trashed = origin.trashed(transaction.nextRevision(), transaction.now(), forMillis);
        record(Event.DELETED, origin, trashed, "trashed", Payload.of(origin, null));
        return trashed;
    }

    /** Emits {@code property.purged}. */
    public void purge(Property trashed) {
        caller.require(Right.MANAGE, trashed.path());
        record(Event.PURGED, trashed, null, null, Payload.of(trashed, null));
    }

    /** Emits a user's own event. */
    public Event send(String key, @Nullable PropertyPath about, JsonNode payload) {
        transaction.rules().checkFormat(Json.write(payload), ValueType.JSON);
        Event event = event(key, caller.name(), new Subject(about, null, null, 0, false), null, Payload.of(payload));
        transaction.record(new Change(null, null, event));
        return event;
    }

    /** Emits {@code property.deleted}, or {@code property.purged} from the trash bin, whatever rights and locks say. */
    void expire(Property origin) {
        String key = origin.isTrashed() ? Event.PURGED : Event.DELETED;
        Event event = event(key, Caller.SYSTEM, subject(origin, null), "expired", Payload.of(origin, null));
        transaction.record(new Change(origin, null, event));
    }

    private Uni<Property> saveDespiteLock(Draft draft, @Nullable String reason) {
        Property origin = draft.origin().orElse(null);
        boolean mayRead = origin == null || caller.maySee(draft.path());
        draft.needs(mayRead).forEach(right -> caller.require(right, draft.path()));
        draft.requireGuardedType();
        if (!mayRead && draft.reinterpretsStoredContent()) {
            throw unreadable(draft.path());
        }
        transaction.expiredAt(draft.path()).ifPresent(this::expire);
        Property target = draft.toProperty(transaction.nextRevision(), transaction.now(), caller);
        draft.source().ifPresent(source -> requireCheckable(target, source));
        transaction.rules().checkAttributes(target, transaction.now());
        Uni<Void> checked = draft.redefinesValue()
                ? transaction.rules().checkValue(mayRead ? target : draft.writtenPart(target), transaction, caller)
                : Unis.done();
        return checked.replaceWith(target)
                .invoke(() -> record(
                        origin == null ? Event.CREATED : Event.UPDATED,
                        origin,
                        target,
                        reason,
                        Payload.of(origin, target)));
    }

    private Uni<Property> arrive(Property property, PropertyPath to) {
        caller.require(Right.MANAGE, to);
        return transaction.find(to).chain(occupant -> {
            if (occupant.isPresent()) {
                throw Property.alreadyExists(to);
            }
            transaction.expiredAt(to).ifPresent(this::expire);
            Property target = StoreAuthors.afterArrival(property.placed(to, transaction.nextRevision()), caller);
            requireCheckable(target, property.path());
            transaction.rules().checkAttributes(target, transaction.now());
            return transaction.rules().checkValue(target, transaction, caller).replaceWith(target);
        });
    }

    /** Content from elsewhere in the store already fits its type, so only further rules can tell anything about it. */
    private void requireCheckable(Property target, PropertyPath source) {
        if (!caller.maySee(source) && transaction.rules().constrain(target)) {
            throw unreadable(source);
        }
    }

    /** Checks that pass and fail would spell a value out, so none is made for a caller who may not read it. */
    private static Problem unreadable(PropertyPath path) {
        return ErrorCode.FORBIDDEN.problem("This would check the stored value or default of " + Problem.quote(path)
                + " against a type or schema, which needs the right 'read' on it.");
    }

    private void requireRemovable(Property origin) {
        caller.require(Right.MANAGE, origin.path());
        requireUnlocked(origin);
    }

    /** For changes beside the property's row, which must be refused before any work is spent on them. */
    public void requireUnlocked(Property origin) {
        Lock lock = origin.lock();
        if (lock != null && !lock.admits(caller)) {
            throw lock.refusal(origin.path());
        }
    }

    private void record(
            String key,
            @Nullable Property origin,
            @Nullable Property target,
            @Nullable String reason,
            Payload payload) {
        transaction.record(
                new Change(origin, target, event(key, caller.name(), subject(origin, target), reason, payload)));
    }

    private static Subject subject(@Nullable Property origin, @Nullable Property target) {
        Property latest = requireNonNull(target == null ? origin : target);
        if (origin == null) {
            return new Subject(
                    latest.path(), null, latest.uuid(), 0, latest.type().isPipeline());
        }
        boolean leaves = target == null || target.isTrashed() || !target.path().equals(origin.path());
        boolean pipeline = origin.type().isPipeline() || latest.type().isPipeline();
        return new Subject(latest.path(), leaves ? origin.path() : null, latest.uuid(), origin.revision(), pipeline);
    }

    private Event event(String key, String user, Subject subject, @Nullable String reason, Payload payload) {
        return new Event(
                UUID.randomUUID(),
                key,
                transaction.namespace(),
                transaction.nextRevision(),
                transaction.now(),
                trace,
                user,
                subject,
                reason,
                payload);
    }
}
