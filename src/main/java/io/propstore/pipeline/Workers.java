package io.propstore.pipeline;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.propstore.problem.ErrorCode;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The threads on which runs block. Each namespace's requests have their own, so that none can use up another's. */
@Singleton
public class Workers {
    private static final long IDLE_SECONDS = 60;
    private static final ThreadLocal<ThreadPoolExecutor> HOME = new ThreadLocal<>();

    private final Cache<String, ThreadPoolExecutor> requests;
    private final int threads;
    private final ThreadPoolExecutor commits;

    Workers(PipelineLimits limits) {
        // A pool's threads keep it alive, so one is forgotten only after they have ended.
        requests = Caffeine.newBuilder().weakValues().build();
        threads = limits.runThreads();
        commits = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                named("pipeline-commit"));
    }

    <T> Uni<T> forRequests(String namespace, Supplier<T> work) {
        return on(requests.get(namespace, _ -> pool("pipeline", threads)), work);
    }

    /** For work that holds a connection. It never waits for a thread: its caller took a permit before the connection. */
    public <T> Uni<T> forCommits(Supplier<T> work) {
        return on(commits, work);
    }

    @PreDestroy
    void stop() {
        requests.asMap().values().forEach(ThreadPoolExecutor::shutdown);
        commits.shutdown();
    }

    /** A thread that has just finished a piece of work goes on with the next of its kind, and wakes no other. */
    private static <T> Uni<T> on(ThreadPoolExecutor pool, Supplier<T> work) {
        return Uni.createFrom()
                .item(work)
                .runSubscriptionOn(start -> {
                    if (pool.equals(HOME.get())) {
                        start.run();
                    } else {
                        pool.execute(() -> {
                            HOME.set(pool);
                            start.run();
                        });
                    }
                })
                .onFailure(RejectedExecutionException.class)
                .transform(rejected -> ErrorCode.UNAVAILABLE.problem("The service is stopping."));
    }

    private static ThreadPoolExecutor pool(String name, int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static ThreadFactory named(String name) {
        return Thread.ofPlatform().name(name + "-", 0).daemon().factory();
    }
}
