package io.propstore.benchmark;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
import io.propstore.testing.Service;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the ways into the service cost, and what the service costs apart from its database and broker. */
final class RoutesSuite implements Suite {
    private static final String READ = "pipeline: [{property.value.get: {path: '${body.path}'}}]";
    private static final String WRITE =
            "pipeline: [{property.schema.put: {path: '${body.path}', value: '${body.value}'}}]";

    private final Lab lab;
    private final Meter meter;
    private final Scope scope;
    private final Keys keys;
    private final Supplier<Map<String, String>> externalServers = Suppliers.memoize(this::startExternalServers);

    RoutesSuite(Lab lab) {
        this.lab = lab;
        meter = lab.meter();
        scope = meter.scope().inner();
        keys = lab.keys();
    }

    @Override
    public String name() {
        return "routes";
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = Lists.newArrayList(
                reads(
                        "command",
                        "the command route",
                        0.8,
                        propstore -> key -> Request.get(Propstore.COMMAND + "property.value.get?path=" + key.path())),
                writes(
                        "command",
                        "the command route",
                        0.8,
                        propstore -> key -> Request.post(
                                Propstore.COMMAND + "property.schema.put?path=" + key.path(),
                                Request.TEXT,
                                Values.SMALL.text(key))),
                reads("pipeline", "a stored pipeline of one step", 0.5, propstore -> {
                    String route = propstore.pipeline("read", READ);
                    return key -> Request.post(route, Request.JSON, "{\"path\":\"" + key.path() + "\"}");
                }),
                writes("pipeline", "a stored pipeline of one step", 0.5, propstore -> {
                    String route = propstore.pipeline("write", WRITE);
                    return key -> Request.post(
                            route,
                            Request.JSON,
                            "{\"path\":\"" + key.path() + "\",\"value\":\"" + Values.SMALL.text(key) + "\"}");
                }));
        rows.addAll(footprint(
                "", "the launcher", once -> Jar.start(once, lab.options(), List.of(), externalServers.get())));
        rows.addAll(footprint("-jar", "`java -jar`", running(Jar.JAVA, "-jar", Service.JAR.toString())));
        lab.options()
                .nativeExecutable()
                .ifPresent(
                        file -> rows.addAll(footprint("-native", "the native executable", running(file.toString()))));
        return rows;
    }

    @Override
    public void finish() {
        scope.close();
    }

    private Row reads(String name, String way, double target, Route route) {
        return againstRest(
                name + "-read",
                "Read through " + way,
                target,
                route,
                propstore -> propstore::get,
                (work, seconds) -> meter.reads(work, Meter.CONNECTIONS, seconds, Values.SMALL.size()));
    }

    private Row writes(String name, String way, double target, Route route) {
        return againstRest(
                name + "-write",
                "Write through " + way,
                target,
                route,
                propstore -> key -> propstore.put(key, Values.SMALL),
                (work, seconds) -> meter.writes(lab.standard(), work, Meter.CONNECTIONS, seconds));
    }

    private Row againstRest(
            String name,
            String title,
            double target,
            Route route,
            Route rest,
            BiFunction<Work, Integer, Figure> measurement) {
        return new Row(name, title, Unit.RATE, Target.ratio(target), () -> {
            Propstore propstore = lab.standard();
            lab.texts(propstore, keys);
            Work other = new Work(propstore.endpoint(), keys, route.on(propstore));
            Work plain = new Work(propstore.endpoint(), keys, rest.on(propstore));
            // The server was warmed up through REST alone.
            measurement.apply(other, Math.max(1, lab.options().warmUp() / 3));
            return List.of(
                    new Contender("That way", seconds -> measurement.apply(other, seconds)),
                    new Contender("REST", seconds -> measurement.apply(plain, seconds)));
        });
    }

    private List<Row> footprint(String suffix, String program, Function<Scope, Jar> launch) {
        return List.of(
                new Row(
                        "start" + suffix,
                        "Start to ready on running servers, with " + program,
                        Unit.SECONDS,
                        Target.under(2),
                        () -> {
                            // The first start migrates the database.
                            start(launch);
                            return List.of(new Contender("Propstore", _ -> start(launch)));
                        }),
                Row.single(
                        "memory" + suffix,
                        "Most resident memory under load, with " + program,
                        Unit.MEBIBYTES,
                        Target.under(400),
                        () -> memory(launch)));
    }

    private Function<Scope, Jar> running(String... command) {
        return once -> Jar.start(once, List.of(command), externalServers.get());
    }

    private Figure start(Function<Scope, Jar> launch) {
        try (Scope once = scope.inner()) {
            return new Figure(Time.seconds(() -> launch.apply(once)));
        }
    }

    private Figure memory(Function<Scope, Jar> launch) {
        try (Scope once = scope.inner()) {
            Jar jar = launch.apply(once);
            Propstore propstore = jar.propstore();
            meter.putEach(propstore, keys, Values.SMALL);
            meter.writes(
                    propstore,
                    propstore.puts(keys, Values.SMALL),
                    256,
                    lab.options().warmUp());
            meter.gets(propstore, keys, lab.options().seconds());
            return new Figure(jar.process().memory("VmHWM"));
        }
    }

    private Map<String, String> startExternalServers() {
        return Map.of(
                "PROPSTORE_DB_URL", scope.own(OwnPostgres::new).url(),
                "PROPSTORE_AMQP_URL", scope.own(OwnBroker::new).url());
    }

    /** Prepares a way into the service, and returns its requests. */
    private interface Route {
        Function<Key, Request> on(Propstore propstore);
    }
}
