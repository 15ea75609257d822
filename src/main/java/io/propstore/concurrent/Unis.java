package io.propstore.concurrent;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.subscription.UniEmitter;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Loops and hand-offs that Mutiny lacks. */
public final class Unis {
    private Unis() {}

    public static Uni<Void> done() {
        return Uni.createFrom().voidItem();
    }

    public static <T> Uni<T> of(T item) {
        return Uni.createFrom().item(item);
    }

    /** Repeats a step until it answers false. Steps that finish at once do not grow the stack. */
    public static Uni<Void> repeat(Supplier<Uni<Boolean>> step) {
        return Uni.createFrom().emitter(emitter -> new Loop(step, emitter).resume());
    }

    /** Runs a step for each item, one after the other. */
    public static <T> Uni<Void> each(Iterable<T> items, Function<T, Uni<?>> step) {
        return Uni.createFrom().deferred(() -> {
            Iterator<T> rest = items.iterator();
            return repeat(() -> rest.hasNext() ? step.apply(rest.next()).replaceWith(true) : of(false));
        });
    }

    /** Ends after a time, on an event loop. */
    public static Uni<Void> after(Vertx vertx, long millis) {
        return Uni.createFrom().emitter(end -> vertx.setTimer(millis, timer -> end.complete(null)));
    }

    /** Runs a computation that is too long for an event loop on a worker thread. */
    public static <T> Uni<T> onWorker(Supplier<T> computation) {
        return Uni.createFrom().item(computation).runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }

    /** Runs the work to its end even if the subscriber cancels, as it does when its client disconnects. */
    public static <T> Uni<T> uncancellable(Uni<T> work) {
        return Uni.createFrom().emitter(emitter -> work.subscribe().with(emitter::complete, emitter::fail));
    }

    /** Runs tasks on the caller's Vert.x context, or on a worker thread if it has none. */
    public static Executor currentExecutor() {
        Context context = Vertx.currentContext();
        return context == null ? Infrastructure.getDefaultExecutor() : task -> context.runOnContext(_ -> task.run());
    }

    private static final class Loop {
        private final Supplier<Uni<Boolean>> step;
        private final UniEmitter<? super Void> emitter;
        private final AtomicInteger due = new AtomicInteger();

        Loop(Supplier<Uni<Boolean>> step, UniEmitter<? super Void> emitter) {
            this.step = step;
            this.emitter = emitter;
        }

        void resume() {
            if (due.getAndIncrement() == 0) {
                do {
                    Uni.createFrom().<Boolean>deferred(step::get).subscribe().with(this::stepped, emitter::fail);
                } while (due.decrementAndGet() > 0);
            }
        }

        private void stepped(boolean again) {
            if (again) {
                resume();
            } else {
                emitter.complete(null);
            }
        }
    }

    /** Blocks for the last things to do at a stop, which goes on if they fail or take more than two seconds. */
    public static void awaitBriefly(List<Uni<Void>> farewells) {
        each(farewells, farewell -> farewell)
                .onFailure()
                .recoverWithNull()
                .ifNoItem()
                .after(Duration.ofSeconds(2))
                .recoverWithUni(done())
                .await()
                .indefinitely();
    }
}
