package io.propstore.command.store;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Right;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.event.Event;
import io.propstore.event.EventRepository;
import io.propstore.event.EventView;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.Past;
import io.propstore.property.Store;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.history",
        summary = "Answers the events of a property that are still kept, newest first, across moves and the trash bin.",
        parameters = History.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example = """
                - property.schema.put: {path: example/greeting, value: Hello}
                - property.history: {path: example/greeting, limit: 10}
                """)
class History implements Command<History.Parameters> {
    private static final int PAGE_SIZE = 1000;

    @RegisterForReflection
    record Parameters(
            @Param("The path at which the property is, or at which it was the last.") @Nullable
            PropertyPath path,

            @Param(Docs.UUID) @Nullable UUID uuid,

            @Param(value = "At most so many; without it, all.", min = 1) @Nullable
            Long limit) {}

    private final Past past;
    private final EventRepository events;

    History(Past past, EventRepository events) {
        this.past = past;
        this.events = events;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Identity identity = Identity.of(given.path(), given.uuid(), call);
        String namespace = identity.namespace();
        if (given.path() != null) {
            call.caller().require(Right.READ, given.path());
        }
        EventView view = new EventView(call.caller(), PathPattern.everything(namespace));
        Uni<Optional<Past.Latest>> latest = call.store()
                .readTogether(
                        namespace,
                        () -> uuid(identity)
                                .chain(uuid -> uuid.isEmpty()
                                        ? Unis.of(Optional.empty())
                                        : past.latest(namespace, uuid.get())));
        return latest.chain(found -> found.isEmpty() ? Unis.of(found) : ifShown(found.get(), view, call))
                .map(found -> {
                    long revision = found.orElseThrow(() -> identity.notFound(", and no event tells of one"))
                            .revision();
                    long limit = requireNonNullElse(given.limit(), Long.MAX_VALUE);
                    return new Result.Items(pages(call.store(), view, revision, limit), OptionalLong.empty());
                });
    }

    /** A property of which the caller may see neither the present nor any event is as good as unknown. */
    private Uni<Optional<Past.Latest>> ifShown(Past.Latest latest, EventView view, Call call) {
        AtomicBoolean shown = new AtomicBoolean(view.isWhole()
                || latest.row()
                        .filter(row -> call.caller().may(Right.READ, row.path()))
                        .isPresent());
        Pages<Event> all = pages(call.store(), view, latest.revision(), Long.MAX_VALUE);
        return Unis.repeat(() -> shown.get()
                        ? Unis.of(false)
                        : all.next()
                                .invoke(slice -> shown.set(!slice.items().isEmpty()))
                                .map(Pages.Slice::more))
                .map(done -> Optional.of(latest).filter(any -> shown.get()));
    }

    private Uni<Optional<UUID>> uuid(Identity identity) {
        return identity.path() == null ? Unis.of(Optional.ofNullable(identity.uuid())) : past.lastAt(identity.path());
    }

    private Pages<Event> pages(Store store, EventView view, long latest, long limit) {
        return new Pages<>() {
            private long revision = latest;
            private long left = limit;

            @Override
            public Uni<Slice<Event>> next() {
                int size = (int) Math.min(left, PAGE_SIZE);
                return store.read(view.namespace(), () -> events.backFrom(view.namespace(), revision, size))
                        .map(page -> {
                            List<Event> seen = view.of(page);
                            revision = page.isEmpty()
                                    ? 0
                                    : page.get(page.size() - 1).subject().previous();
                            left -= seen.size();
                            return new Slice<>(seen, revision > 0 && left > 0);
                        });
            }
        };
    }
}
