package io.propstore.command.store;

import static java.util.Objects.requireNonNullElse;

import io.propstore.command.Call;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.store.KnownLists.Question;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.event.Head;
import io.propstore.event.HeadRepository;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository.Position;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.SharedStore;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import jakarta.inject.Singleton;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the commands that answer many properties share. */
@Singleton
class Listings {
    @RegisterForReflection
    record Parameters(
            @Param(value = Docs.PATTERN, aliases = "filter") PathPattern pattern,

            @Param(value = "At most so many; without it, all.", min = 1) @Nullable
            Long limit,

            @Param("The last path of the page before.") @Nullable
            PropertyPath after,

            @Param("Whether to list the trash bin too.") @Nullable
            Boolean includeTrashed) {}

    private final Scans scans;
    private final HeadRepository heads;

    private final KnownLists known;

    Listings(Scans scans, HeadRepository heads, KnownLists known) {
        this.known = known;
        this.scans = scans;
        this.heads = heads;
    }

    Uni<Result> list(Parameters given, Call call, UnaryOperator<Scan> shape, Function<Property, Object> item) {
        Scan scan = Scan.of(call.caller().readable(given.pattern()))
                .among(Boolean.TRUE.equals(given.includeTrashed()) ? Scan.Among.ALL : Scan.Among.LIVE);
        Position start = given.after() == null ? Position.START : Position.after(given.after());
        long limit = requireNonNullElse(given.limit(), Long.MAX_VALUE);
        Pages<Property> pages = scans.pages(call.store(), shape.apply(scan), start, limit);
        if (!(call.store() instanceof SharedStore)) {
            return withRevision(scan.namespace(), call, pages.map(item));
        }
        Question question = known.question(call.caller().command(), given, scan.selection());
        return head(scan.namespace(), call)
                .chain(head -> known.find(question, head)
                        .map(json -> Unis.<Result>of(new Result.Listed(json, head.revision())))
                        .orElseGet(() -> read(question, head, pages, item)));
    }

    /**
     * The revision is read before the first page, so a watch from there misses no change that the pages lack. A step of a
     * pipeline has no use for it, and would come to depend on every other write.
     */
    Uni<Result> withRevision(String namespace, Call call, Pages<?> pages) {
        if (!(call.store() instanceof SharedStore)) {
            return Unis.of(new Result.Items(pages, OptionalLong.empty()));
        }
        return head(namespace, call).map(head -> new Result.Items(pages, OptionalLong.of(head.revision())));
    }

    /** A list that fits one page is kept for the next who asks. */
    private Uni<Result> read(Question question, Head head, Pages<Property> pages, Function<Property, Object> item) {
        return pages.next().map(first -> {
            if (first.more()) {
                return new Result.Items(pages.after(first).map(item), OptionalLong.of(head.revision()));
            }
            Buffer json =
                    Buffer.buffer(Json.bytes(first.items().stream().map(item).toList()));
            long until = first.items().stream().mapToLong(Property::steadyUntil).reduce(Long.MAX_VALUE, Math::min);
            known.keep(question, head, json, until);
            return new Result.Listed(json, head.revision());
        });
    }

    private Uni<Head> head(String namespace, Call call) {
        return call.store().read(namespace, () -> heads.read(namespace));
    }
}
