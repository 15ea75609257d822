package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Runs the chosen rows. The exit status is 1 if one failed, 2 for a wrong command line; a missed target is neither. */
public final class Benchmark {
    private final Options options;
    private final Lab lab;
    private final Report report;
    private final List<Suite> suites;
    private boolean failed;

    private Benchmark(Options options, Scope scope) {
        this.options = options;
        report = new Report(options.out());
        lab = new Lab(options, scope);
        suites = List.of(
                new PeersSuite(lab),
                new RoutesSuite(lab),
                new AccessSuite(lab),
                new StoreSuite(lab),
                new PipelinesSuite(lab),
                new CommandsSuite(lab),
                new FairnessSuite(lab),
                new SoakSuite(lab));
    }

    public static void main(String[] arguments) {
        Scope scope = new Scope();
        Runtime.getRuntime().addShutdownHook(new Thread(scope::close));
        int status = 1;
        try {
            status = new Benchmark(new Options(arguments), scope).run() ? 0 : 1;
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            status = 2;
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
        }
        System.exit(status);
    }

    private boolean run() {
        for (String name : options.names()) {
            checkArgument(
                    suites.stream().anyMatch(suite -> suite.rows().stream().anyMatch(row -> matches(name, suite, row))),
                    "No suite or row is called %s. Try --list.",
                    name);
        }
        List<Suite> chosen =
                suites.stream().filter(suite -> !chosenRows(suite).isEmpty()).toList();
        if (options.has("help")) {
            System.out.print(Options.USAGE);
        } else if (options.has("list")) {
            chosen.forEach(suite ->
                    chosenRows(suite).forEach(row -> System.out.printf("%-60s %s%n", suite.nameOf(row), row.title())));
        } else {
            report.add(Machine.describe(
                    options,
                    chosen.stream().flatMap(suite -> suite.programs().stream()).collect(toCollection(TreeSet::new))));
            chosen.stream().takeWhile(suite -> !lab.meter().scope().isClosed()).forEach(this::run);
        }
        return !failed;
    }

    /** A row that fails is reported, and the others still run. */
    private void run(Suite suite) {
        long start = System.nanoTime();
        List<Result> results = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (Row row : chosenRows(suite)) {
            try {
                results.add(lab.result(suite, row));
            } catch (RuntimeException | AssertionError e) {
                if (lab.meter().scope().isClosed()) {
                    break;
                }
                String cause = Throwables.getRootCause(e).toString();
                System.err.println("  FAILED: " + cause);
                failures.add("**`%s` FAILED:** %s".formatted(row.name(), cause.replaceAll("\\s+", " ")));
                failed = true;
                lab.recover();
            }
        }
        suite.finish();
        System.err.printf("%s took %.0f s%n%n", suite.name(), Time.secondsSince(start));
        report.add("## " + suite.name());
        suite.report(report, results);
        failures.forEach(report::add);
        report.add(suite.appendix());
        if (suite instanceof PeersSuite) {
            report.save("peers.svg", Plot.of(results));
        }
    }

    private List<Row> chosenRows(Suite suite) {
        if (options.names().isEmpty()) {
            return suite instanceof SoakSuite ? List.of() : suite.rows();
        }
        return suite.rows().stream()
                .filter(row -> options.names().stream().anyMatch(name -> matches(name, suite, row)))
                .toList();
    }

    private static boolean matches(String name, Suite suite, Row row) {
        String pattern = Pattern.quote(name).replace("*", "\\E.*\\Q") + "(/.*)?";
        return suite.nameOf(row).matches(pattern);
    }
}
