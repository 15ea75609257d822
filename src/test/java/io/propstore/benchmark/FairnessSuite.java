package io.propstore.benchmark;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What writes keep beside {@link Disturbances}, in their namespace and in another. All rows share one server and one pass. */
final class FairnessSuite implements Suite {
    private static final String OTHER = "other";
    private static final int PACE = 500;
    private static final int LATENCY_LIMIT_MILLIS = 100;
    private static final double KEPT_RATE = 0.5;

    private record Writes(Figure rate, Figure latency) {}

    private record Sample(Writes same, Writes other) {}

    private record Samples(Sample disturbed, Sample quiet) {}

    private final Lab lab;
    private final Supplier<Samples> samples = Suppliers.memoize(this::measure);

    FairnessSuite(Lab lab) {
        this.lab = lab;
    }

    @Override
    public String name() {
        return "fairness";
    }

    @Override
    public List<Row> rows() {
        return Stream.concat(rows("same", "the same", Sample::same), rows(OTHER, "another", Sample::other))
                .toList();
    }

    private Stream<Row> rows(String name, String which, Function<Sample, Writes> writes) {
        return Stream.of(
                row(
                        name + "-rate",
                        "Updates in %s namespace, 64 connections".formatted(which),
                        Unit.RATE,
                        Target.ratio(KEPT_RATE),
                        writes.andThen(Writes::rate)),
                row(
                        name + "-latency",
                        "Their 99th percentile at %d a second".formatted(PACE),
                        Unit.MILLISECONDS,
                        Target.under(LATENCY_LIMIT_MILLIS),
                        writes.andThen(Writes::latency)));
    }

    private Row row(String name, String title, Unit unit, Target target, Function<Sample, Figure> figure) {
        return new Row(
                name,
                title,
                unit,
                target,
                () -> List.of(
                        new Contender(
                                "Disturbed", _ -> figure.apply(samples.get().disturbed())),
                        new Contender("Quiet", _ -> figure.apply(samples.get().quiet()))),
                false);
    }

    private Samples measure() {
        try (Scope scope = lab.meter().scope().inner()) {
            Mock mock = scope.own(Mock::new);
            Propstore same = Jar.start(
                            scope, lab.options(), List.of(), Map.of("PROPSTORE_HTTP_ALLOW", mock.authority()))
                    .propstore();
            Propstore other = userOfAnotherNamespace(same);
            lab.meter().warmUp(same, lab.options().warmUp());
            Keys keys = lab.texts(same, lab.keys());
            lab.texts(other, keys);

            Sample quiet = new Sample(writes(same, keys), writes(other, keys));
            Disturbances disturbances = scope.own(() -> new Disturbances(lab, same, mock, keys));
            // Meanwhile the backlog's runs reach their calls, and the code of runs is compiled.
            lab.meter().puts(same, keys, lab.options().warmUp());
            Sample disturbed = new Sample(writes(same, keys), writes(other, keys));
            disturbances.requireOngoing();
            return new Samples(disturbed, quiet);
        }
    }

    /** The latencies of all rounds count together, since a stall that comes every few seconds could miss one round. */
    private Writes writes(Propstore propstore, Keys keys) {
        Options options = lab.options();
        Figure rate = Figure.median(Stream.generate(() -> lab.meter().puts(propstore, keys, options.seconds()))
                .limit(options.rounds())
                .toList());
        List<Long> all =
                lab.driver().pace(propstore.puts(keys, Values.SMALL), PACE, options.seconds() * options.rounds());
        // The first ones also wait for their connections to open.
        return new Writes(rate, Figure.percentile99(all.subList(all.size() / 10, all.size())));
    }

    private static Propstore userOfAnotherNamespace(Propstore admin) {
        admin.call("namespace.create", "name", OTHER);
        admin.call(
                "iam.role.put",
                "name",
                OTHER,
                "grants",
                List.of(Map.of("pattern", "**", "allow", List.of("read", "write", "manage"))));
        admin.call("iam.user.put", "name", OTHER, "roles", OTHER, "namespace", OTHER);
        return new Propstore(
                admin.port(),
                admin.call("iam.token.create", "user", OTHER).required("token").asText());
    }
}
