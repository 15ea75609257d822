package io.propstore.concurrent;

import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Interrupts long waits from one timer, so that a short wait costs no timer of its own. */
@Singleton
public class Waits {
    private static final long CHECK_MILLIS = 200;

    private final Set<Wait> waits = ConcurrentHashMap.newKeySet();

    Waits(Vertx vertx) {
        vertx.setPeriodic(CHECK_MILLIS, _ -> waits.forEach(Wait::check));
    }

    /**
     * Waits for the outcome, and meanwhile runs the check five times a second. If the check fails, the wait is cancelled
     * and fails with it. A temporary problem is ignored, since the next check may succeed.
     */
    public <T> Uni<T> checking(Uni<T> outcome, Supplier<Uni<?>> check) {
        return Uni.createFrom().emitter(emitter -> {
            Wait wait = new Wait(check, emitter);
            waits.add(wait);
            emitter.onTermination(() -> {
                waits.remove(wait);
                wait.subscription.cancel();
            });
            wait.subscription = outcome.subscribe().with(emitter::complete, emitter::fail);
        });
    }

    private static final class Wait {
        private final Executor executor = Unis.currentExecutor();
        private final Supplier<Uni<?>> check;
        private final UniEmitter<?> emitter;
        private volatile Cancellable subscription = () -> {};
        private volatile boolean checking;

        Wait(Supplier<Uni<?>> check, UniEmitter<?> emitter) {
            this.check = check;
            this.emitter = emitter;
        }

        void check() {
            if (!checking) {
                checking = true;
                Unis.done().chain(check::get).subscribe().with(_ -> checking = false, this::failed);
            }
        }

        private void failed(Throwable failure) {
            if (failure instanceof Problem problem && problem.code().isTemporary()) {
                checking = false;
            } else {
                executor.execute(() -> emitter.fail(failure));
            }
        }
    }
}
