package io.propstore.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GapTest {
    /** Two restores in a row, then the events 21 and 22, and a third restore. */
    private static final List<Gap> GAPS = Gap.listOf(new Long[] {3L, 10L, 10L, 20L, 22L, 30L});

    @Test
    void aPositionMovesPastEveryGapThatItTouches() {
        assertThat(LongStream.of(2, 3, 9, 10, 20, 21, 22, 30).map(head(0)::skipGaps))
                .containsExactly(2L, 20L, 20L, 20L, 20L, 21L, 30L, 30L);
    }

    @Test
    void onlyARevisionInsideAGapIsLost() {
        LongStream.of(0, 3, 10, 20, 22, 30).forEach(head(0)::requireReached);
        LongStream.of(4, 9, 11, 19, 23, 29)
                .forEach(lost ->
                        assertThatThrownBy(() -> head(0).requireReached(lost)).hasMessageContaining("restored"));
    }

    @Test
    void pruningAcrossAGapTakesNothingFromAReaderAtItsStart() {
        assertThatCode(() -> head(20).requireEventsAfter(3)).doesNotThrowAnyException();
        assertThatThrownBy(() -> head(20).requireEventsAfter(2)).hasMessageContaining("pruned");
        assertThatThrownBy(() -> head(21).requireEventsAfter(3)).hasMessageContaining("pruned");
    }

    private static Head head(long pruned) {
        return new Head("main", 30, 0, 30, pruned, 0, GAPS);
    }
}
