package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One call of every command through each of its interfaces, on a server of its own. */
final class CommandsSuite implements Suite {
    private static final int LEAST_CALLS = 4;

    /** A figure takes this part of {@code --seconds}, since there are hundreds. */
    private static final double SHARE = 1 / 15.0;

    private final Lab lab;
    private final Scope scope;
    private final boolean smoke;
    private final Keys others;
    private final Cases cases = Cases.read();
    private final Supplier<Server> server = Suppliers.memoize(this::start);

    /** @param commands the entries of {@code command.list} by name */
    private record Server(Connection connection, String mock, Map<String, JsonNode> commands) {

        Stream<Way> ways(Case subject) {
            checkState(commands.containsKey(subject.command()), "There is no command %s", subject.command());
            return Stream.of(Way.values()).filter(way -> way.takes(subject, commands.get(subject.command())));
        }

        Figure median(Case subject, Way way, double seconds, int calls) {
            return new Trial(connection, subject, Variables.of(subject.size(), mock))
                    .median(way, commands.get(subject.command()), seconds, calls);
        }
    }

    CommandsSuite(Lab lab) {
        this.lab = lab;
        scope = lab.meter().scope().inner();
        smoke = lab.options().has("smoke");
        others = Keys.named("other", lab.options().sized(30_000), 30);
    }

    @Override
    public String name() {
        return "commands";
    }

    @Override
    public List<Row> rows() {
        Row coverage = row("coverage", "Every command has a case", () -> {
            List<String> missing = cases.missing(server.get().commands().keySet());
            checkState(missing.isEmpty(), "commands.yaml has no case for %s", missing);
            return List.of();
        });
        return Stream.concat(
                        Stream.of(coverage),
                        (smoke ? cases.smallest() : cases.all()).stream().map(this::row))
                .toList();
    }

    @Override
    public void report(Report report, List<Result> results) {
        List<String> ways = Stream.of(Way.values()).map(Way::title).toList();
        report.add(Report.table(
                Stream.concat(Stream.of("Command", "Input"), ways.stream()).toList(),
                results.stream()
                        .filter(result -> !result.figures().isEmpty())
                        .map(result -> cells(result, ways))
                        .toList()));
    }

    @Override
    public String appendix() {
        return """
                Each figure is the median time of one call in milliseconds, with one client and in one round, beside at least %,d other \
                properties. An item has about 256 bytes. A stored pipeline gets its input as the request's body. A \
                triggered run gets it in an event, and is timed from sending that until a watch sees the event of an \
                added last step, so it always writes. The rows of `event.listen` show what each costs with no command. \
                Outside calls go to a mock on loopback. Not timed alone: %s.
                """.formatted(others.count(), cases.reasons());
    }

    @Override
    public void finish() {
        scope.close();
    }

    private Row row(Case subject) {
        return row(
                subject.name(),
                subject.input(),
                () -> server.get()
                        .ways(subject)
                        .map(way -> new Contender(
                                way.title(),
                                seconds -> server.get()
                                        .median(subject, way, smoke ? 0 : seconds * SHARE, smoke ? 2 : LEAST_CALLS)))
                        .toList());
    }

    private static Row row(String name, String title, Supplier<List<Contender>> contenders) {
        return new Row(name, title, Unit.MILLISECONDS, Target.NONE, contenders, false);
    }

    private static List<String> cells(Result result, List<String> ways) {
        String command = result.row().name().replaceFirst("/.*", "");
        return Stream.concat(
                        Stream.of("`" + command + "`", result.row().title()),
                        ways.stream()
                                .map(way -> Objects.toString(result.figures().get(way), "")))
                .toList();
    }

    /** Retries are quick, since {@code pipeline.run.retry} needs a run that has used them up before each call. */
    private Server start() {
        Mock mock = scope.own(Mock::new);
        Map<String, String> settings =
                Map.of("PROPSTORE_HTTP_ALLOW", mock.authority(), "PROPSTORE_RUNS_RETRY_WAIT", "1ms");
        Propstore propstore =
                Jar.start(scope, lab.options(), List.of(), settings).propstore();
        lab.texts(propstore, others);
        Server started = new Server(
                new Connection(
                        lab.driver(), propstore, scope.own(() -> lab.driver().connect(propstore.endpoint(), 1))),
                "http://" + mock.authority(),
                Maps.uniqueIndex(
                        propstore.call("command.list"),
                        command -> command.required("name").asText()));
        if (!smoke) {
            System.err.printf("  warmed up in %.0f s%n", Time.seconds(() -> warmUp(started)));
        }
        return started;
    }

    private void warmUp(Server started) {
        int seconds = lab.options().warmUp();
        lab.meter().warmUp(started.connection().propstore(), Math.max(1, seconds / 3));
        List<Case> small = cases.smallest();
        double each = (double) seconds / small.size() / Way.values().length;
        for (Case subject : small) {
            try {
                started.ways(subject).forEach(way -> started.median(subject, way, each, 1));
            } catch (RuntimeException | AssertionError e) {
                // Its own row reports it, and the others must still run.
                System.err.println("  " + subject.name() + " failed in the warm-up");
            }
        }
    }
}
