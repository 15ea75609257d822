package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.expression.Budget;
import io.propstore.expression.Expressions;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ThrottleTest {
    private static final Duration LIMIT = Duration.ofMillis(300);

    @Inject
    Expressions expressions;

    @Test
    void aSegmentPausesWhileOthersWriteAndStillGetsItsWholeTime() {
        long start = System.nanoTime();
        try (Budget budget = expressions.budget(LIMIT)) {
            budget.onCheck(new Throttle(new AtomicLong()::incrementAndGet));
            assertThatThrownBy(() -> {
                        while (true) {
                            budget.checkTime();
                        }
                    })
                    .hasMessageContaining("time limit");
        }
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(LIMIT.plusMillis(20));
    }
}
