package io.propstore.benchmark;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Says where and how the figures were taken. */
final class Machine {
    private Machine() {}

    static String describe(Options options, Set<Program> programs) {
        String versions = programs.stream().map(Program::describe).collect(joining(", "));
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        String subject = options.has("url")
                ? "A Propstore that was already running"
                : "Propstore %s on %s".formatted(revision(), firstLine(Jar.JAVA, "--version"));
        return "%s%s, %d cores for clients and servers together, %d GiB, %s %s. %s; %s. Median of %d rounds of %d s. %s"
                .formatted(
                        options.has("smoke") ? "**A smoke run: its figures mean nothing.** " : "",
                        firstLine("sed", "-n", "s/^model name.*: //p", "/proc/cpuinfo"),
                        Runtime.getRuntime().availableProcessors(),
                        Math.round(memory / (double) (1 << 30)),
                        System.getProperty("os.name"),
                        System.getProperty("os.version"),
                        String.join(" ", subject, String.join(" ", options.jvmOptions()))
                                .strip(),
                        versions,
                        options.rounds(),
                        options.seconds(),
                        "A ratio above 1 favours the first column, and is taken against the best of the others, unless the target names one.");
    }

    private static String revision() {
        return Files.exists(Path.of(".git")) ? firstLine("git", "describe", "--always", "--dirty") : "from source";
    }

    private static String firstLine(String... command) {
        return Program.output(command).lines().findFirst().orElse("unknown");
    }
}
