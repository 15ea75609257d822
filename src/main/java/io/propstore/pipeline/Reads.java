package io.propstore.pipeline;

import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Change;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.Store;
import io.propstore.property.Work;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The revision at which a run last saw each property that it has read, so that it cannot write over a change that
 * someone else made between two of its transactions. 0 stands for no property.
 */
final class Reads {
    private static final int ENTRY_BYTES = 150;

    private record Undo(String path, @Nullable Long revision) {}

    private final Map<String, Long> revisions;
    private final List<Undo> undo = new ArrayList<>();
    private long weight;

    Reads(Map<String, Long> revisions) {
        this.revisions = new HashMap<>(revisions);
        revisions.keySet().forEach(path -> weight += ENTRY_BYTES + path.length());
    }

    /** By local path. */
    Map<String, Long> revisions() {
        return revisions;
    }

    long weight() {
        return weight;
    }

    /** A store that takes note of the properties that are read through it. */
    Store noting(Store store) {
        return new Store() {
            @Override
            public Uni<Optional<Property>> find(PropertyPath path) {
                return store.find(path)
                        .invoke(found ->
                                put(path.local(), found.map(Property::revision).orElse(0L)));
            }

            @Override
            public <T> Uni<T> read(String namespace, Supplier<Uni<T>> query) {
                return store.read(namespace, query).invoke(Reads.this::note);
            }

            @Override
            public <T> Uni<T> write(Work<T> work) {
                return store.write(work);
            }
        };
    }

    /** Refuses a change to what is no longer as it was read, and follows the run's own changes. */
    void guard(Change change) {
        if ("expired".equals(change.event().reason())) {
            return;
        }
        Property origin = change.origin();
        Property target = change.target();
        if (origin != null && !origin.isTrashed()) {
            replace(origin.path(), origin.revision(), 0);
        }
        if (target != null && !target.isTrashed()) {
            replace(target.path(), 0, target.revision());
        }
    }

    /** Follows a change of the run's own that is made again, perhaps at another revision. */
    void follow(Change change) {
        Property origin = change.origin();
        Property target = change.target();
        if (origin != null && !origin.isTrashed()) {
            revisions.replace(origin.path().local(), 0L);
        }
        if (target != null && !target.isTrashed()) {
            revisions.replace(target.path().local(), target.revision());
        }
    }

    int mark() {
        return undo.size();
    }

    /** Forgets what it learnt after a mark, for work that was taken back. */
    void takeBack(int mark) {
        while (undo.size() > mark) {
            Undo last = undo.remove(undo.size() - 1);
            revisions.compute(last.path(), (path, revision) -> last.revision());
        }
    }

    private void note(@Nullable Object result) {
        if (result instanceof PropertyRepository.Page page) {
            page.properties().forEach(this::note);
        } else if (result instanceof Optional<?> optional) {
            optional.ifPresent(this::note);
        } else if (result instanceof Property property && !property.isTrashed()) {
            put(property.path().local(), property.revision());
        }
    }

    private void replace(PropertyPath path, long before, long after) {
        Long seen = revisions.get(path.local());
        if (seen == null) {
            return;
        }
        if (seen != before) {
            throw ErrorCode.REVISION_MISMATCH.problem(
                    "Someone else has changed " + Problem.quote(path)
                            + " since this run read it, before an outside call, a wait or 'finally'. Read it again after that.");
        }
        put(path.local(), after);
    }

    private void put(String path, long revision) {
        Long before = revisions.put(path, revision);
        if (before == null || before != revision) {
            undo.add(new Undo(path, before));
            weight += before == null ? ENTRY_BYTES + path.length() : 0;
        }
    }
}
