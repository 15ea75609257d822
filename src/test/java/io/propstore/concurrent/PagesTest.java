package io.propstore.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.concurrent.Pages.Slice;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PagesTest {
    private final List<CompletableFuture<Slice<Integer>>> reads = new ArrayList<>();
    private final List<CompletableFuture<Void>> actions = new ArrayList<>();
    private final List<Integer> taken = new ArrayList<>();
    private final Pages<Integer> pages = () -> pending(reads);
    private final CompletableFuture<Void> outcome = pages.forEachReadingAhead(items -> {
                taken.addAll(items);
                return pending(actions);
            })
            .subscribeAsCompletionStage();

    @Test
    void itReadsOneSliceAheadAndNoneAfterTheLast() {
        reads.get(0).complete(new Slice<>(List.of(1), true));
        reads.get(1).complete(new Slice<>(List.of(2), false));
        assertThat(taken).containsExactly(1);
        actions.get(0).complete(null);
        assertThat(outcome).isNotDone();
        actions.get(1).complete(null);
        assertThat(outcome).isCompleted();
        assertThat(taken).containsExactly(1, 2);
        assertThat(reads).hasSize(2);
    }

    @Test
    void aFailedReadLetsTheActionBeforeItFinish() {
        reads.get(0).complete(new Slice<>(List.of(1), true));
        reads.get(1).completeExceptionally(new IllegalStateException("read"));
        assertThat(outcome).isNotDone();
        actions.get(0).complete(null);
        assertThatThrownBy(() -> outcome.getNow(null)).hasRootCauseMessage("read");
    }

    @Test
    void aFailedActionIsToldOnceTheReadBesideItHasEnded() {
        reads.get(0).complete(new Slice<>(List.of(1), true));
        actions.get(0).completeExceptionally(new IllegalStateException("action"));
        assertThat(outcome).isNotDone();
        reads.get(1).completeExceptionally(new IllegalStateException("read"));
        assertThatThrownBy(() -> outcome.getNow(null)).hasRootCauseMessage("action");
    }

    private static <T> Uni<T> pending(List<CompletableFuture<T>> all) {
        CompletableFuture<T> next = new CompletableFuture<>();
        all.add(next);
        return Uni.createFrom().completionStage(next);
    }
}
