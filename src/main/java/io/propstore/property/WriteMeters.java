package io.propstore.property;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** The writers' metrics. They are recorded once for each batch, so a single write pays nothing for them. */
@Singleton
class WriteMeters {
    private final Counter writes;
    private final Timer commits;

    WriteMeters(MeterRegistry metrics) {
        writes = metrics.counter("propstore.writes");
        commits = Timer.builder("propstore.commit")
                .serviceLevelObjectives(LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(metrics);
    }

    long writes() {
        return (long) writes.count();
    }

    void committed(int count, long nanos) {
        writes.increment(count);
        commits.record(nanos, TimeUnit.NANOSECONDS);
    }
}
