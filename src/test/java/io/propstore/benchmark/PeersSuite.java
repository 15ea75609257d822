package io.propstore.benchmark;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Propstore, etcd and Consul on the same work. Rows that make the stores grow come last. */
final class PeersSuite implements Suite {
    private static final int WATCHERS = 100;
    private static final int WATCHED_WRITES_A_SECOND = 1500;

    /** Consul takes values up to 512 KiB, and etcd up to 1.5 MiB. */
    private static final int PEERS_LARGEST_VALUE = 512 << 10;

    private final Lab lab;
    private final Meter meter;
    private final Scope scope;
    private final Keys keys;
    private final Supplier<List<Store>> stores = Suppliers.memoize(this::start);
    private final Supplier<Keys> deepKeys = Suppliers.memoize(this::loadDeepKeys);

    PeersSuite(Lab lab) {
        this.lab = lab;
        meter = lab.meter();
        scope = meter.scope().inner();
        keys = lab.keys();
    }

    @Override
    public String name() {
        return "peers";
    }

    @Override
    public Set<Program> programs() {
        return EnumSet.allOf(Program.class);
    }

    @Override
    public List<Row> rows() {
        return List.of(
                updates(64),
                updates(256),
                updates(1),
                reads(1),
                reads(64),
                latency("update", updates(64), store -> store.puts(keys, Values.SMALL)),
                latency("read", reads(64), store -> store.gets(keys)),
                rate(
                        "list",
                        "List a folder of 1,000, " + connections(Meter.FEW_CONNECTIONS),
                        Target.ratio(2),
                        (store, seconds) -> list(store, key -> store.list(keys.folder(0)), seconds)),
                rate(
                        "list-anew",
                        "List it when only its rows are known",
                        Target.ratio(2),
                        (store, seconds) -> list(store, key -> store.listAnew(keys.folder(0), key), seconds)),
                new Row(
                        "watch",
                        "Events to 100 watchers",
                        Unit.RATE,
                        Target.ratio(2),
                        () -> contenders(
                                WatchedStore.class::isInstance,
                                (store, seconds) -> watch((WatchedStore) store, seconds))),
                deep(false),
                deep(true),
                creates(1),
                creates(64),
                creates(256),
                load(lab.options().sized(100_000)),
                large("64k", "64 KiB", 64 << 10, false),
                large("64k", "64 KiB", 64 << 10, true),
                large("4m", "4 MiB", 4 << 20, false),
                large("4m", "4 MiB", 4 << 20, true));
    }

    @Override
    public String appendix() {
        return """
                Values have 256 bytes, and keys are picked at random among %,d. All three flush each write to disk. \
                Propstore checks a token on each request, and its time includes that until its relay has published \
                every event; the peers check none. gRPC, paced requests, watches and loading are sent by a Java client, \
                all else by wrk. For gRPC, the connections are streams on one. The 99th percentile is taken at half the \
                better peer's rate with 64 connections. Neither peer takes a value of 4 MiB. A path of 30 segments has \
                about 450 bytes.
                """.formatted(keys.count());
    }

    @Override
    public void finish() {
        scope.close();
    }

    private List<Store> start() {
        Propstore propstore = lab.standard();
        lab.texts(propstore, keys);
        EtcdGateway gateway = EtcdGateway.start(scope);
        EtcdGrpc etcd = new EtcdGrpc(gateway);
        Consul consul = Consul.start(scope);
        Stream.of(etcd, consul).forEach(peer -> meter.bulk(peer, peer.bulk(keys)));
        meter.warmUp(etcd, Math.max(1, lab.options().warmUp() / 6));
        return List.of(propstore, etcd, gateway, consul);
    }

    private Row updates(int connections) {
        return rate(
                "update-" + connections,
                "Update, " + connections(connections),
                target(connections),
                (store, seconds) -> meter.writes(store, store.puts(keys, Values.SMALL), connections, seconds));
    }

    private Row creates(int connections) {
        return rate(
                "create-" + connections,
                "Create, " + connections(connections),
                target(connections),
                (store, seconds) ->
                        meter.writes(store, store.puts(Keys.endless(), Values.SMALL), connections, seconds));
    }

    private Row reads(int connections) {
        return rate(
                "read-" + connections,
                "Linearizable read, " + connections(connections),
                target(connections),
                (store, seconds) -> meter.reads(store.gets(keys), connections, seconds, Values.SMALL.size()));
    }

    private Row deep(boolean read) {
        return rate(
                read ? "read-deep" : "update-deep",
                (read ? "Read" : "Update") + " at a path of 30 segments, " + connections(Meter.CONNECTIONS),
                target(Meter.CONNECTIONS),
                (store, seconds) ->
                        read ? meter.gets(store, deepKeys.get(), seconds) : meter.puts(store, deepKeys.get(), seconds));
    }

    /** etcd's two interfaces share their data. */
    private Keys loadDeepKeys() {
        Keys deep = Keys.deep(keys.count(), keys.folders());
        stores.get().stream()
                .filter(store -> !(store instanceof EtcdGateway))
                .forEach(store -> meter.bulk(store, store.bulk(deep)));
        return deep;
    }

    /** Against the peer that did better in the row {@code top}, which is measured here if it was not chosen. */
    private Row latency(String verb, Row top, Function<Store, Work> work) {
        return new Row(
                verb + "-p99",
                "99th percentile of " + verb + "s, at half load",
                Unit.MILLISECONDS,
                Target.ratio(1),
                () -> {
                    Map.Entry<String, Figure> peer =
                            lab.result(this, top).rival().orElseThrow();
                    int rate = (int) (peer.getValue().value() / 2);
                    return contenders(
                            store -> store instanceof Propstore || store.name().equals(peer.getKey()),
                            (store, seconds) -> {
                                List<Long> all = lab.driver().pace(work.apply(store), rate, seconds);
                                // The first ones also wait for their connections to open.
                                Figure latency = Figure.percentile99(all.subList(all.size() / 10, all.size()));
                                store.catchUp();
                                return new Figure(latency.value(), "at " + Figure.format(rate) + " a second");
                            });
                });
    }

    private Figure list(Store store, Function<Key, Request> request, int seconds) {
        Work work = new Work(store.endpoint(), keys, request);
        return meter.reads(work, Meter.FEW_CONNECTIONS, seconds, Lab.FOLDER * Values.SMALL.size());
    }

    /** The writes are counted out, since a store whose writers outrun its watchers would take long to finish. */
    private Figure watch(WatchedStore store, int seconds) {
        int writes = lab.options().sized(WATCHED_WRITES_A_SECOND) * seconds;
        try (Watchers watchers = new Watchers(lab.driver(), store)) {
            IntStream.range(0, WATCHERS).forEach(watcher -> watchers.add(keys.prefix()));
            return new Load((long) writes * WATCHERS, Time.seconds(() -> {
                        lab.driver()
                                .send(
                                        store.endpoint(),
                                        Meter.CONNECTIONS,
                                        store.puts(keys, Values.SMALL).requests(writes));
                        watchers.awaitEvents((long) writes * WATCHERS);
                        store.catchUp();
                    }))
                    .rate();
        }
    }

    /** The requests are made before the clock starts. etcd's gateway only adds work to its gRPC transactions. */
    private Row load(int count) {
        return new Row(
                "load",
                "Load %,d properties".formatted(count),
                Unit.RATE,
                Target.ratio(2),
                () -> contenders(store -> !(store instanceof EtcdGateway), (store, seconds) -> {
                    Keys fresh = Keys.fresh(count);
                    Load load = meter.bulk(
                            store, ImmutableList.copyOf(store.bulk(fresh)).iterator());
                    meter.probe(store.gets(fresh), (key, answer) -> answer.length() >= Values.SMALL.size());
                    return new Load(count, load.seconds()).rate();
                }));
    }

    private Row large(String name, String size, int bytes, boolean read) {
        String title = (read ? "Read " : "Update ") + size + ", " + connections(Meter.FEW_CONNECTIONS);
        return new Row((read ? "read-" : "update-") + name, title, Unit.RATE, Target.NONE, () -> {
            Values values = new Values(bytes);
            Keys few = Keys.named(name, Math.max(16, (16 << 20) / bytes), 1);
            Predicate<Store> takesThem = store -> store instanceof Propstore || bytes <= PEERS_LARGEST_VALUE;
            stores.get().stream().filter(takesThem).forEach(store -> meter.putEach(store, few, values));
            return contenders(
                    takesThem,
                    (store, seconds) -> read
                            ? meter.reads(store.gets(few), Meter.FEW_CONNECTIONS, seconds, bytes)
                            : meter.writes(store, store.puts(few, values), Meter.FEW_CONNECTIONS, seconds));
        });
    }

    private Row rate(String name, String title, Target target, BiFunction<Store, Integer, Figure> measurement) {
        return new Row(name, title, Unit.RATE, target, () -> contenders(store -> true, measurement));
    }

    private List<Contender> contenders(Predicate<Store> takesPart, BiFunction<Store, Integer, Figure> measurement) {
        return stores.get().stream()
                .filter(takesPart)
                .map(store -> new Contender(store.name(), seconds -> measurement.apply(store, seconds)))
                .toList();
    }

    private static Target target(int connections) {
        return connections == 1 ? Target.ratio(1).against("etcd") : Target.ratio(2);
    }

    private static String connections(int count) {
        return count + (count == 1 ? " connection" : " connections");
    }
}
