package io.propstore.benchmark;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Api;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Whether the store keeps its pace as it grows, with a 256 MiB heap. */
final class StoreSuite implements Suite {
    private static final int WATCHES = 1000;
    private static final String QUERY = Propstore.COMMAND + "property.query?where="
            + URLEncoder.encode("value::json ->> 'id' = :id", UTF_8) + "&params=%7B%22id%22:%22";

    private final Lab lab;
    private final Meter meter;
    private final int million;
    private final int subtree;

    StoreSuite(Lab lab) {
        this.lab = lab;
        meter = lab.meter();
        million = lab.million();
        subtree = lab.options().sized(100_000);
    }

    @Override
    public String name() {
        return "store";
    }

    @Override
    public List<Row> rows() {
        long attachment = (long) lab.options().sized(2048) << 20;
        return List.of(
                growth("get", "Get", meter::gets),
                uncachedGets(),
                growth("page", "Page of 100", meter::pages),
                growth("children", "A folder's 100 children", this::children),
                growth("query", "Query on an indexed field", this::query),
                watches("watches-idle", "on other paths", Target.ratio(0.9), Keys.named("unwritten", WATCHES, WATCHES)),
                watches("watches-busy", "that share out the events", Target.NONE, watched()),
                streamed("list-all", "List", "property.list"),
                streamed("export-all", "Export", "property.export"),
                Row.single(
                        "attachment",
                        "An attachment of %,d MiB, up and down".formatted(attachment >> 20),
                        Unit.SECONDS,
                        Target.NONE,
                        () -> new Streaming(lab.large()).attachment(attachment)),
                Row.single(
                        "move",
                        "Move a subtree of %,d".formatted(subtree),
                        Unit.SECONDS,
                        Target.under(10),
                        () -> changeSubtree(
                                "moved",
                                keys -> lab.large()
                                        .call(
                                                "property.move",
                                                "path",
                                                keys.pattern(),
                                                "to",
                                                Keys.endless().prefix() + "moved"))),
                Row.single(
                        "delete",
                        "Delete a subtree of %,d".formatted(subtree),
                        Unit.SECONDS,
                        Target.under(10),
                        () -> changeSubtree(
                                "deleted", keys -> lab.large().call("property.delete", "pattern", keys.pattern()))));
    }

    private Row growth(String name, String title, Reading reading) {
        return new Growth(lab, 10_000, million, 1.5).row(name, title, (propstore, count) -> {
            Keys keys = lab.documents(propstore, count);
            return seconds -> reading.measure(propstore, keys, seconds);
        });
    }

    /** All of 10,000 rows stay in memory and few of a million do, so this is the row that shows what size alone costs. */
    private Row uncachedGets() {
        return new Growth(lab, 10_000, million, 1.5)
                .row("get-uncached", "Get, the 10,000 without the row cache", (propstore, count) -> {
                    Propstore server = count == million ? propstore : lab.forgetful();
                    Keys keys = lab.documents(server, count);
                    return seconds -> meter.gets(server, keys, seconds);
                });
    }

    private Figure children(Propstore propstore, Keys keys, int seconds) {
        Work work = new Work(
                propstore.endpoint(),
                keys,
                key -> Request.get(Propstore.COMMAND + "property.path.children?pattern=" + keys.prefix()));
        return meter.reads(
                work,
                Meter.FEW_CONNECTIONS,
                seconds,
                (key, answer) -> Api.json(answer).size() == keys.folders());
    }

    private Figure query(Propstore propstore, Keys keys, int seconds) {
        Work work = new Work(
                propstore.endpoint(), keys, key -> Request.get(QUERY + key.number() + "%22%7D&from=" + keys.pattern()));
        return meter.lookups(work, seconds);
    }

    private Keys watched() {
        return Keys.named("watched", 2 * WATCHES, WATCHES);
    }

    /** Each watch follows one of the folders, and the stalled reader all that is written. */
    private Row watches(String name, String kind, Target target, Keys folders) {
        String title = "Writes beside a stalled reader and 1,000 watches " + kind;
        return new Row(name, title, Unit.RATE, target, () -> {
            Propstore propstore = lab.small();
            Keys keys = lab.texts(propstore, watched());
            Contender watchedWrites = new Contender("With them", seconds -> {
                try (Watchers watchers = new Watchers(lab.driver(), propstore)) {
                    IntStream.range(0, WATCHES).forEach(folder -> watchers.add(folders.folder(folder)));
                    watchers.addStalled(keys.prefix());
                    long before = propstore.revision();
                    Figure rate = meter.puts(propstore, keys, seconds);
                    watchers.awaitEvents(folders.equals(keys) ? propstore.revision() - before : 0);
                    return rate;
                }
            });
            return List.of(watchedWrites, new Contender("Without", seconds -> meter.puts(propstore, keys, seconds)));
        });
    }

    private Row streamed(String name, String verb, String command) {
        return Row.single(
                name,
                verb + " all %,d".formatted(million),
                Unit.SECONDS,
                Target.NONE,
                () -> new Streaming(lab.large()).documents(command, lab.documents(lab.large(), million)));
    }

    private Figure changeSubtree(String counter, Function<Keys, JsonNode> change) {
        Keys keys = lab.texts(lab.large(), Keys.fresh(subtree));
        double seconds = Time.seconds(() -> {
            JsonNode answer = change.apply(keys);
            checkState(answer.path(counter).asInt() == subtree, "The answer was %s", answer);
        });
        lab.large().catchUp();
        return new Figure(seconds);
    }

    private interface Reading {
        Figure measure(Propstore propstore, Keys keys, int seconds);
    }
}
