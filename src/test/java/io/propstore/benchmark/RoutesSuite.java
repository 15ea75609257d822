package io.propstore.benchmark;

import com.google.common.base.Suppliers;
import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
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

    private static final List<String> SMALL_FOOTPRINT = List.of("-XX:+UseSerialGC", "-Xms96m", "-Xmn32m");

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
        return List.of(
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
                }),
                new Row(
                        "start",
                        "Start to ready, on running servers",
                        Unit.SECONDS,
                        Target.under(2),
                        () -> List.of(new Contender("Propstore", seconds -> start()))),
                Row.single(
                        "memory",
                        "Most resident memory under load, on external servers",
                        Unit.MEBIBYTES,
                        Target.under(400),
                        () -> memory(List.of())),
                Row.single(
                        "memory-small",
                        "The same with `" + String.join(" ", SMALL_FOOTPRINT) + "`",
                        Unit.MEBIBYTES,
                        Target.under(400),
                        () -> memory(SMALL_FOOTPRINT)));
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

    private Figure start() {
        Map<String, String> settings = externalServers.get();
        try (Scope once = scope.inner()) {
            return new Figure(Time.seconds(() -> Jar.start(once, lab.options(), List.of(), settings)));
        }
    }

    private Figure memory(List<String> jvmOptions) {
        try (Scope once = scope.inner()) {
            Jar jar = Jar.start(once, lab.options(), jvmOptions, externalServers.get());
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
