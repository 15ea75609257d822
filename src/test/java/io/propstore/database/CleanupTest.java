package io.propstore.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CleanupTest {
    private final List<String> cleaned = new ArrayList<>();

    @Test
    void aLastingFailureIsReportedAfterTheOtherNamespacesAreCleaned() {
        Problem refusal = ErrorCode.TOO_LARGE.problem("Too many");

        assertThatThrownBy(() -> clean(Map.of("a", refusal, "b", new IllegalArgumentException())))
                .hasMessageContaining("'a'")
                .hasCause(refusal)
                .satisfies(failure -> assertThat(failure.getSuppressed()).hasSize(1));
        assertThat(cleaned).containsExactly("c");
    }

    @Test
    void anOutageAndADeletedNamespaceAreNoFailures() {
        clean(Map.of("a", ErrorCode.UNAVAILABLE.problem("Away"), "b", ErrorCode.NOT_FOUND.problem("Deleted")));

        assertThat(cleaned).containsExactly("c");
    }

    private void clean(Map<String, RuntimeException> failures) {
        Cleanup.quietly(Cleanup.inEach(
                        List.of("a", "b", "c"),
                        namespace -> failures.containsKey(namespace)
                                ? Uni.createFrom().failure(failures.get(namespace))
                                : Unis.done().invoke(() -> cleaned.add(namespace))))
                .await()
                .indefinitely();
    }
}
