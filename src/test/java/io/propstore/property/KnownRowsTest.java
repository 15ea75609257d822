package io.propstore.property;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.event.Head;
import io.propstore.path.PropertyPath;
import io.propstore.property.PropertyRepository.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Interleaves the steps of readers, of the writer and of another replica at random, against a map for a database. */
class KnownRowsTest {
    private static final List<String> PATHS = List.of("a", "b", "c");

    private final Random random = new Random(11);
    private final KnownRows known = new KnownRows("main", KnownRows.room(1 << 20));
    private final Map<String, Long> lastChange = new HashMap<>();
    private final Map<String, Optional<Property>> database = new HashMap<>();
    private final List<Runnable> nextSteps = new ArrayList<>();
    private long head;
    private boolean writing;
    private int served;

    @Test
    void aConfirmedRowIsNeverOlderThanTheReadThatGetsIt() {
        for (int step = 0; step < 200_000; step++) {
            int dice = random.nextInt(100);
            if (dice < 1) {
                change(anyPath());
            } else if (dice < 8) {
                write();
            } else if (dice < 14) {
                load();
            } else if (dice < 22) {
                read();
            } else if (!nextSteps.isEmpty()) {
                nextSteps.remove(random.nextInt(nextSteps.size())).run();
            }
        }
        assertThat(served).isGreaterThan(10_000);
    }

    @Test
    void aHeadThatHasGoneBackVoidsTheRows() {
        known.committed(0, 5, Map.of("a", Optional.of(property("a", 5, null))), true);
        assertThat(known.confirm(known.lookUp(PATHS), head(5)).rows()).containsOnlyKeys("a");
        assertThat(known.confirm(known.lookUp(PATHS), head(3)).rows()).isEmpty();
    }

    @Test
    void aRowBelongsToEachMomentFromItsWritingToTheKnownRevision() {
        known.committed(5, 8, Map.of("a", Optional.of(property("a", 5, null))), true);
        KnownRows.Known found = known.lookUp(PATHS);
        assertThat(LongStream.range(3, 11)
                        .filter(moment -> found.asOf(moment, "a").isPresent()))
                .containsExactly(5L, 6L, 7L, 8L);
    }

    @Test
    void aRowThatWasOnlySeenStandsForItsRevisionUntilTheServerChanges() {
        Version version = new Version("a", 5, 0);
        long before = known.history();
        known.seen(property("a", 5, null), before);
        assertThat(known.lookUp(PATHS).rows()).isEmpty();
        assertThat(known.at(version, before)).isPresent();
        assertThat(known.at(new Version("a", 6, 0), before)).isEmpty();
        known.forget();
        known.seen(property("a", 5, null), before);
        assertThat(known.at(version, known.history())).isEmpty();
    }

    @Test
    void aRowWithALockThatLapsesIsNotKept() {
        known.committed(0, 1, Map.of("a", Optional.of(property("a", 1, null))), true);
        Lock lock = new Lock(0, 1000L, Lock.Type.GLOBAL, null, null);
        known.committed(1, 2, Map.of("a", Optional.of(property("a", 2, lock))), true);
        assertThat(known.lookUp(PATHS).rows()).isEmpty();
    }

    private void read() {
        Map<String, Long> atStart = Map.copyOf(lastChange);
        KnownRows.Known found = known.lookUp(PATHS);
        nextSteps.add(() -> {
            Head seen = head(head);
            nextSteps.add(() -> known.confirm(found, seen).rows().forEach((path, row) -> {
                served++;
                assertThat(row.orElseThrow().revision()).isGreaterThanOrEqualTo(atStart.getOrDefault(path, 0L));
            }));
        });
    }

    private void load() {
        KnownRows.Known before = known.lookUp(PATHS);
        nextSteps.add(() -> {
            Map<String, Optional<Property>> rows = Map.copyOf(database);
            nextSteps.add(() -> known.loaded(before, rows));
        });
    }

    private void write() {
        if (writing) {
            return;
        }
        writing = true;
        known.setCommitting(true);
        nextSteps.add(() -> {
            long from = head;
            KnownRows.Known found = known.lookUp(PATHS);
            if (found.revision() == from) {
                found.rows().forEach((path, row) -> assertThat(row).isEqualTo(database.get(path)));
            }
            String path = anyPath();
            change(path);
            Map<String, Optional<Property>> rows = Map.of(path, database.get(path));
            nextSteps.add(() -> {
                int fate = random.nextInt(20);
                if (fate > 0) {
                    known.committed(from, from + 1, fate == 1 ? Map.of() : rows, fate != 1);
                }
                known.setCommitting(false);
                writing = false;
            });
        });
    }

    private void change(String path) {
        lastChange.put(path, ++head);
        database.put(path, random.nextInt(5) == 0 ? Optional.empty() : Optional.of(property(path, head, null)));
    }

    private String anyPath() {
        return PATHS.get(random.nextInt(PATHS.size()));
    }

    private static Head head(long revision) {
        return new Head("main", revision, 0, 0, 0, 0, List.of());
    }

    private static Property property(String path, long revision, Lock lock) {
        return new Property(
                new PropertyPath("main", path),
                new UUID(0, 0),
                revision,
                0,
                0L,
                "",
                Attributes.DEFAULT,
                Map.of(),
                null,
                lock);
    }
}
