package io.propstore.command.store;

import io.propstore.access.Right;
import io.propstore.concurrent.Unis;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.propstore.property.PropertyRepository;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.Transaction;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What moving and copying share: one property, or a subtree, goes to another place. */
@Singleton
class Transfers {
    /** What happens to one property. */
    @FunctionalInterface
    interface Step {
        Uni<?> apply(Edits edits, Property source, PropertyPath target);
    }

    /**
     * @param from one path, or a folder and {@code /**}
     * @param ifRevision of the source, if that is one property
     */
    record Route(
            PathPattern from, PropertyPath to, @Nullable Long ifRevision) {
        Route {
            Deletion.refuseCatchAll(from);
            if (!from.isExact() && !(from.isPrefixOnly() && from.prefix().endsWith("/"))) {
                throw ErrorCode.INVALID_PATH.problem("The path " + Problem.quote(from.local())
                        + " has a '*' that is not the final '/**' of a subtree.");
            }
            if (!from.namespace().equals(to.namespace())) {
                throw ErrorCode.INVALID_PATH.problem(
                        "'to' is in another namespace. Export and import the properties instead.");
            }
            Deletion.refuseRevisionOfMany(from, ifRevision);
        }

        PropertyPath target(PropertyPath source) {
            return to.resolve(source.local().substring(from.prefix().length()));
        }

        boolean overlaps() {
            return from.mayOverlap(PathPattern.below(to));
        }
    }

    private final Scans scans;
    private final PropertyRepository properties;

    Transfers(Scans scans, PropertyRepository properties) {
        this.scans = scans;
        this.properties = properties;
    }

    /** Answers how many properties went. */
    Uni<Long> transfer(Route route, Actor actor, Step step) {
        Optional<PropertyPath> single = route.from().asPath();
        return single.isPresent() ? one(single.get(), route, actor, step) : subtree(route, actor, step);
    }

    private static Uni<Long> one(PropertyPath from, Route route, Actor actor, Step step) {
        actor.caller().require(Right.READ, from);
        actor.caller().require(Right.MANAGE, route.to());
        return actor.change(
                from.namespace(),
                List.of(from, route.to()),
                edits -> edits.transaction()
                        .find(from)
                        .chain(found -> {
                            Edits.requireRevision(
                                    from, found.map(Property::revision).orElse(0L), route.ifRevision());
                            return step.apply(edits, found.orElseThrow(() -> missing(from)), route.to());
                        })
                        .replaceWith(1L));
    }

    private static Problem missing(PropertyPath from) {
        return ErrorCode.NOT_FOUND.problem(Property.notFound(from).detail() + " For all that is in a folder, write "
                + Problem.quote(from.local() + "/**") + ".");
    }

    private Uni<Long> subtree(Route route, Actor actor, Step step) {
        Scan scan = Scan.of(actor.caller().readable(route.from()));
        return actor.transact(
                scan.namespace(),
                edits -> refuseOwnTargets(route, scan, edits.transaction())
                        .chain(() -> scans.changeEach(
                                edits.transaction(),
                                scan,
                                route::target,
                                source -> step.apply(edits, source, route.target(source.path())))));
    }

    /** Where a target is also a source, the outcome would depend on the order. */
    private Uni<Void> refuseOwnTargets(Route route, Scan scan, Transaction transaction) {
        if (!route.overlaps()) {
            return Unis.done();
        }
        return transaction
                .read(scan.namespace(), () -> properties.firstTargetAmong(scan, route.to()))
                .invoke(clash -> clash.ifPresent(path -> {
                    throw Property.alreadyExists(path);
                }))
                .replaceWithVoid();
    }
}
