package io.propstore.datastore;

import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.Scan;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Declare(
        name = ListStores.COMMAND,
        summary = "Answers the data stores that are visible from a location, the nearest first.",
        parameters = ListStores.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = "- datastore.list: {location: example/list}")
class ListStores implements Command<ListStores.Parameters> {
    static final String COMMAND = "datastore.list";

    private static final int PAGE_SIZE = 200;
    private static final Definition UNDEFINED = new Definition(null, null, null);

    @RegisterForReflection
    record Parameters(@Param(Docs.FROM) @Nullable String location) {}

    private final PropertyRepository properties;
    private final Finder finder;

    ListStores(PropertyRepository properties, Finder finder) {
        this.properties = properties;
        this.finder = finder;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return Unis.of(new Result.Items(new Walk(Location.of(given.location(), call), call), OptionalLong.empty()));
    }

    /** Goes through the direct children of each folder that may hold a store, so the stores' content costs nothing. */
    private final class Walk implements Pages<Description> {
        private final Location from;
        private final Call call;
        private final Deque<String> folders = new ArrayDeque<>();
        private String after = "";

        Walk(Location from, Call call) {
            this.from = from;
            this.call = call;
            for (Location location : from.upwards()) {
                Stream.of(StoreType.values())
                        .forEach(type -> folders.add(
                                new DataStore(type, location, "").definition().local()));
                folders.add(location.resolve("").local());
            }
        }

        @Override
        public Uni<Slice<Description>> next() {
            Scan scan = Scan.of(call.caller().readable(PathPattern.parse(folders.element() + "**", from.namespace())));
            List<Description> visible = new ArrayList<>();
            return call.store()
                    .read(from.namespace(), () -> properties.children(scan, after, PAGE_SIZE))
                    .invoke(this::passed)
                    .call(entries ->
                            Unis.each(entries, entry -> describe(new PropertyPath(from.namespace(), entry), visible)))
                    .map(entries -> new Slice<>(visible, !folders.isEmpty()));
        }

        private void passed(List<String> entries) {
            after = entries.size() < PAGE_SIZE ? "" : entries.get(PAGE_SIZE - 1);
            if (after.isEmpty()) {
                folders.remove();
            }
        }

        /** Adds the store that the entry stands for, unless a nearer one hides it, whether or not the caller may read that. */
        private Uni<?> describe(PropertyPath entry, List<Description> visible) {
            DataStore store =
                    entry.local().endsWith("/") ? null : DataStore.owning(entry).orElse(null);
            if (store == null) {
                return Unis.done();
            }
            return finder.findNearest(
                            new Finder.Search(store.id(), null, from.upwards(), call.caller(), false), call.store())
                    .chain(nearest -> !nearest.contains(store)
                            ? Unis.done()
                            : call.store().find(store.definition()).invoke(found -> {
                                Optional<Property> definition =
                                        found.filter(property -> call.caller().may(Right.READ, property.path()));
                                if (definition.isPresent() == entry.equals(store.definition())) {
                                    visible.add(Description.of(
                                            store,
                                            definition.map(Definition::of).orElse(UNDEFINED)));
                                }
                            }));
        }
    }
}
