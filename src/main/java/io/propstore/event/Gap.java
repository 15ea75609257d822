package io.propstore.event;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Revisions that a restore skipped, because the commits that it lost may have used them.
 *
 * @param after the last revision that the restored database had
 * @param upTo the head after the restore. The next event has the revision after it
 */
public record Gap(long after, long upTo) {
    /** Reads the column {@code gaps}, which has two elements for each gap. */
    static List<Gap> listOf(Long[] bounds) {
        return IntStream.range(0, bounds.length / 2)
                .mapToObj(index -> new Gap(bounds[2 * index], bounds[2 * index + 1]))
                .toList();
    }
}
