package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The command line. A mistake in it is an IllegalArgumentException. */
final class Options {
    static final String USAGE = """
            Usage: .ci/benchmark [OPTION]... [SUITE | SUITE/ROW]...
            Without a name it runs every suite but soak. In a name, * stands for any text: 'peers/read-*'.

              --list          Name the chosen rows and measure nothing
              --smoke         Tiny sizes and one second for each measurement: tries the benchmark, not the service
              --seconds=3     Length of one measurement; in the suite commands, of 15
              --rounds=3      Measurements of each contender; the median counts
              --warm-up=30    Seconds of writes that a new JVM gets first, and a third more of other work
              --settle=2      Seconds of a discarded round before each row
              --keys=20000    Keys in the suites peers, routes and access; thousands, up to 10,000,000
              --minutes=20    Length of the soak
              --native=PATH   A native executable, whose start and memory are then measured too
              --jvm=OPTIONS   JAVA_OPTS for the launcher, with spaces between them
              --url=URL       Measure the Propstore that runs at http://127.0.0.1:PORT, and leave data in it under
              --token=TOKEN   benchmark/. The rows on start, memory, commands and soak still start their own
              --out=FOLDER    For report.md and peers.svg; target/benchmark by default
            """;

    private static final Set<String> FLAGS = Set.of("help", "list", "smoke");
    private static final Set<String> VALUED =
            Set.of("seconds", "rounds", "warm-up", "settle", "keys", "minutes", "native", "jvm", "url", "token", "out");
    private static final int SMOKE_DIVISOR = 100;

    private final Map<String, String> given = new HashMap<>();
    private final List<String> names = new ArrayList<>();

    Options(String... arguments) {
        for (String argument : arguments) {
            if (argument.startsWith("--")) {
                String[] option = argument.substring(2).split("=", 2);
                checkArgument(
                        (option.length == 1 ? FLAGS : VALUED).contains(option[0]),
                        "%s is no option. Try --help.",
                        argument);
                given.put(option[0], option[option.length - 1]);
            } else {
                names.add(argument);
            }
        }
        checkArgument(has("url") == has("token"), "--url and --token go together.");
        checkArgument(keys() % 1000 == 0 && keys() <= 10_000_000, "--keys takes thousands, up to 10000000.");
        checkArgument(
                !has("url") || given.get("url").matches("http://(127\\.0\\.0\\.1|localhost):\\d{1,5}/?"),
                "--url must look like http://127.0.0.1:8080.");
        Stream.of("seconds", "rounds", "warm-up", "settle", "minutes").forEach(name -> number(name, 1, 1));
    }

    boolean has(String option) {
        return given.containsKey(option);
    }

    List<String> names() {
        return names;
    }

    int seconds() {
        return number("seconds", 3, 1);
    }

    int rounds() {
        return number("rounds", 3, 1);
    }

    int warmUp() {
        return number("warm-up", 30, 1);
    }

    int settle() {
        return number("settle", 2, 1);
    }

    int keys() {
        return number("keys", 20_000, 2000);
    }

    Duration soak() {
        return has("smoke") ? Duration.ofSeconds(8) : Duration.ofMinutes(number("minutes", 20, 1));
    }

    /** The size, or a small part of it in a smoke run. */
    int sized(int full) {
        return has("smoke") ? Math.max(1, full / SMOKE_DIVISOR) : full;
    }

    Optional<Path> nativeExecutable() {
        return Optional.ofNullable(given.get("native"))
                .map(path -> Path.of(path).toAbsolutePath());
    }

    List<String> jvmOptions() {
        return Splitter.on(' ').omitEmptyStrings().splitToList(given.getOrDefault("jvm", ""));
    }

    Optional<Propstore> running() {
        return Optional.ofNullable(given.get("url"))
                .map(url -> new Propstore(URI.create(url).getPort(), given.get("token")));
    }

    Path out() {
        return Path.of(given.getOrDefault("out", "target/benchmark"));
    }

    private int number(String name, int usual, int inSmoke) {
        if (!has(name)) {
            return has("smoke") ? inSmoke : usual;
        }
        Integer number = Ints.tryParse(given.get(name));
        checkArgument(number != null && number > 0, "--%s takes a whole number above 0.", name);
        return number;
    }
}
