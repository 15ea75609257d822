package io.propstore.benchmark;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Iterators;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The paths {@code <prefix><folder>/<number>}, dealt to the folders in turn. load.lua makes the same ones. */
record Keys(String prefix, int count, int folders) {
    static final String ROOT = "benchmark/";

    private static final int DEEP_LEVELS = 26;
    private static final int NUMBERS = 10_000_000;

    /** Shares no factor with NUMBERS, so its multiples visit each number once, in scattered order. */
    private static final long STRIDE = 3_640_021;

    /** The same keys in every run. */
    static Keys named(String name, int count, int folders) {
        return new Keys(ROOT + name + "-" + count + "/", count, folders);
    }

    /** As {@link #named}, with paths of 30 segments and about 450 bytes. */
    static Keys deep(int count, int folders) {
        String levels = IntStream.rangeClosed(1, DEEP_LEVELS)
                .mapToObj(level -> "nested-level-" + digits(level, 2) + "/")
                .collect(joining());
        return new Keys(named("deep", count, folders).prefix() + levels, count, folders);
    }

    /** Keys that nothing has used. */
    static Keys fresh(int count) {
        return new Keys(
                ROOT + "new-"
                        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + "/",
                count,
                100);
    }

    /** Keys of which {@link #pick} never repeats one. */
    static Keys endless() {
        return fresh(0);
    }

    String pattern() {
        return prefix + "**";
    }

    String folder(int folder) {
        return prefix + digits(folder, 4) + "/";
    }

    Key get(int number) {
        String folder = digits(number % folders, 4);
        String digits = digits(number, 7);
        String path = prefix + folder + "/" + digits;
        int serial = ThreadLocalRandom.current().nextInt(10_000_000, 100_000_000);
        return new Key(path, Values.base64(path), folder, digits, Integer.toString(serial));
    }

    Key pick(long turn) {
        return get(count > 0 ? ThreadLocalRandom.current().nextInt(count) : (int) (turn * STRIDE % NUMBERS));
    }

    /** All keys in the order of their paths. A batch is made when it is asked for. */
    Iterator<List<Key>> batches(int size) {
        Iterator<Integer> numbers = IntStream.range(0, folders)
                .flatMap(folder -> IntStream.iterate(folder, number -> number < count, number -> number + folders))
                .iterator();
        return Iterators.partition(Iterators.transform(numbers, this::get), size);
    }

    private static String digits(int number, int width) {
        return Strings.padStart(Integer.toString(number), width, '0');
    }
}
