package io.propstore.faults;

import io.propstore.faults.Model.Version;
import io.propstore.faults.Operation.Outcome;
import io.propstore.faults.Operation.Request;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Places every operation in the log. The log fixes the order of the writes, so no search is needed: an operation's floor
 * is the highest place of those that ended before it began. A write must lie above its floor. Any other operation takes
 * the first place from its floor on that explains its answer, which leaves the most room for those after it.
 */
final class Linearization {
    private final Model model;

    /** From when on each floor holds. */
    private final NavigableMap<Long, Long> floors = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));

    Linearization(Model model) {
        this.model = model;
    }

    void check(List<Operation> operations, Consumer<String> broken) {
        operations.stream().sorted(Comparator.comparingLong(Operation::ended)).forEachOrdered(operation -> {
            long floor = floors.lowerEntry(operation.began()).getValue();
            List<Change> changes = model.changesOf(operation);
            OptionalLong place = changes.isEmpty() ? observed(operation, floor) : wrote(operation, changes, floor);
            if (place.isEmpty()) {
                broken.accept("no moment from revision " + floor + " on explains " + operation);
            } else if (operation.answered()
                    && place.getAsLong() > floors.lastEntry().getValue()) {
                floors.put(operation.ended(), place.getAsLong());
            }
        });
    }

    private OptionalLong wrote(Operation operation, List<Change> changes, long floor) {
        Request request = operation.request();
        long before = changes.get(0).revision() - 1;
        boolean allowed = switch (request.kind()) {
            case PUT_IF -> model.at(request.path(), before).revision() == request.ifRevision();
            case DELETE -> model.at(request.path(), before).exists();
            case MOVE, MOVE_FOLDER ->
                changes.stream()
                        .allMatch(change -> model.at(change.from(), before).exists()
                                && !model.at(change.to(), before).exists());
            default -> true;
        };
        return allowed && before >= floor
                ? OptionalLong.of(changes.get(changes.size() - 1).revision())
                : OptionalLong.empty();
    }

    /** An acknowledged write without events is left to {@link Guarantee#DURABLE}. */
    private OptionalLong observed(Operation operation, long floor) {
        Request request = operation.request();
        String member = request.kind() == Operation.Kind.MOVE_FOLDER ? "/0" : "";
        if (operation.outcome() == Outcome.ABSENT) {
            return model.earliest(request.path() + member, floor, version -> !version.exists());
        }
        if (operation.outcome() == Outcome.REFUSED) {
            return request.kind() == Operation.Kind.PUT_IF
                    ? model.earliest(request.path(), floor, version -> version.revision() != request.ifRevision())
                    : model.earliest(request.to() + member, floor, Version::exists);
        }
        if (operation.answered() && request.kind() == Operation.Kind.GET) {
            return model.earliest(request.path(), floor, new Version(operation.revision(), operation.number())::equals);
        }
        if (operation.answered() && request.kind() == Operation.Kind.DELETE) {
            return model.earliest(request.path(), floor, version -> !version.exists());
        }
        return OptionalLong.of(floor);
    }
}
