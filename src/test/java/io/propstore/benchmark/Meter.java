package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterators;
import io.propstore.testing.Api;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** Measures rates, and checks that the work behind them was done. */
record Meter(Scope scope, Driver driver) {
    static final int CONNECTIONS = 64;

    /** For requests that are heavy. */
    static final int FEW_CONNECTIONS = 8;

    private static final int PROBES = 3;

    /** Some servers answer a read of nothing with success, so a few answers are looked into first. */
    Figure reads(Work work, int connections, int seconds, BiPredicate<Key, String> isRight) {
        probe(work, isRight);
        return run(work, connections, seconds).rate();
    }

    /** Checks the answers for a few keys, picked at random. */
    void probe(Work work, BiPredicate<Key, String> isRight) {
        try (Client client = driver.connect(work.endpoint(), 1)) {
            for (int turn = 0; turn < PROBES; turn++) {
                Key key = work.keys().pick(turn);
                Request request = work.request().apply(key);
                String answer = driver.await(() -> client.send(request)).toString(ISO_8859_1);
                checkState(
                        isRight.test(key, answer),
                        "%s was answered %s",
                        request.target(),
                        Ascii.truncate(answer, 500, "..."));
            }
        }
    }

    /** Reads whose answers each hold so many bytes of values. */
    Figure reads(Work work, int connections, int seconds, int bytes) {
        return reads(work, connections, seconds, (key, answer) -> answer.length() >= bytes);
    }

    Figure gets(Store store, Keys keys, int seconds) {
        return reads(store.gets(keys), CONNECTIONS, seconds, Values.SMALL.size());
    }

    Figure pages(Propstore propstore, Keys keys, int seconds) {
        int size = 100;
        return reads(
                propstore.pages(keys, size),
                FEW_CONNECTIONS,
                seconds,
                (key, page) -> Api.json(page).size() == size);
    }

    /** Reads that are each answered with the one document whose {@code id} is the key's number. */
    Figure lookups(Work work, int seconds) {
        return reads(
                work,
                FEW_CONNECTIONS,
                seconds,
                (key, answer) -> Api.json(answer).findValuesAsText("id").equals(List.of(key.number())));
    }

    Figure writes(Store store, Work work, int connections, int seconds) {
        return writing(store, () -> run(work, connections, seconds)).rate();
    }

    Figure puts(Store store, Keys keys, int seconds) {
        return writes(store, store.puts(keys, Values.SMALL), CONNECTIONS, seconds);
    }

    /** Adds the time that the store takes to catch up, and checks that its revision has advanced. */
    Load writing(Store store, Supplier<Load> writes) {
        long before = store.revision();
        Load load = writes.get().longerBy(Time.seconds(store::catchUp));
        long advance = store.revision() - before;
        checkState(
                advance >= load.answers(), "%s answered %s writes, but made %s", store.name(), load.answers(), advance);
        return load;
    }

    /** Sends requests that each write many keys. */
    Load bulk(Store store, Iterator<Request> requests) {
        // Propstore's requests are few and large, and its peers' many and small.
        int connections = store instanceof Propstore ? 2 : 16;
        return writing(store, () -> driver.send(store.endpoint(), connections, requests));
    }

    void putEach(Store store, Keys keys, Values values) {
        Iterator<Request> requests = Iterators.transform(keys.batches(1), one -> store.put(one.get(0), values));
        writing(store, () -> driver.send(store.endpoint(), FEW_CONNECTIONS, requests));
    }

    /** Gives the JIT compilers of the store and of the driver their time. */
    void warmUp(Store store, int seconds) {
        Keys keys = Keys.named("warm-up", 1000, 10);
        putEach(store, keys, Values.SMALL);
        puts(store, keys, seconds);
        writes(store, store.puts(Keys.endless(), Values.SMALL), CONNECTIONS, Math.max(1, seconds / 6));
        gets(store, keys, Math.max(1, seconds / 6));
    }

    private Load run(Work work, int connections, int seconds) {
        if (!work.endpoint().grpc()) {
            return Wrk.run(scope, work, connections, seconds);
        }
        Duration before = processorTime();
        Load load =
                driver.send(work.endpoint(), connections, work.requests(Long.MAX_VALUE), Duration.ofSeconds(seconds));
        System.err.printf(
                "  the gRPC client took %.2f cores%n",
                processorTime().minus(before).toMillis() / 1e3 / load.seconds());
        return load;
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
