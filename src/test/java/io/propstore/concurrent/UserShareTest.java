package io.propstore.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UserShareTest {
    private final Quota quota = Quota.shared("things", 16, 4, Duration.ofMinutes(1));

    @Test
    void oneUserLeavesAQuarterOfItsNamespacesShareToTheOthers() {
        assertThat(takeAll("greedy")).isEqualTo(9);
        assertThat(takeAll("other")).isEqualTo(3);
    }

    @Test
    void aUserWhoWaitsForItsOwnShareFillsNeitherTheQueueNorItsFront() {
        Quota.Lease first = lease("greedy");
        first.require(9);
        List<CompletableFuture<Void>> waiting = Stream.generate(
                        () -> lease("greedy").await(1).subscribeAsCompletionStage())
                .limit(4)
                .toList();

        assertThat(waiting.getLast()).isCompletedExceptionally();
        assertThat(lease("other").tryTake(1)).isTrue();
        assertThat(waiting.getFirst()).isNotDone();
        first.close();
        assertThat(waiting.subList(0, 3)).allSatisfy(each -> assertThat(each).succeedsWithin(Duration.ofSeconds(30)));
    }

    private long takeAll(String user) {
        return Stream.generate(() -> lease(user))
                .takeWhile(lease -> lease.tryTake(1))
                .count();
    }

    private Quota.Lease lease(String user) {
        return quota.lease(new Quota.Holder("main", user));
    }
}
