package io.propstore.property;

import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.property.PropertyRepository.Page;
import io.propstore.property.PropertyRepository.Position;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Goes through many properties a page at a time, so that memory does not follow their number. */
@Singleton
public class Scans {
    private static final int PAGE_SIZE = 2048;

    private final PropertyRepository properties;
    private final StoreLimits limits;

    Scans(PropertyRepository properties, StoreLimits limits) {
        this.properties = properties;
        this.limits = limits;
    }

    /**
     * Up to a number of properties after a position, each page read when it is asked for. Trashed namesakes of the last
     * one come too, since a client goes on after its path.
     */
    public Pages<Property> pages(Store store, Scan scan, Position start, long limit) {
        return new Pages<>() {
            private Position position = start;
            private long left = limit;

            @Override
            public Uni<Slice<Property>> next() {
                Position from = position;
                Scan wanted = left > 0 ? scan : scan.where(sql -> "path <= " + sql.bind(from.path()));
                int size = left > 0 ? (int) Math.min(left, PAGE_SIZE) : PAGE_SIZE;
                Uni<Page> page = store instanceof SharedStore shared && from.equals(start)
                        ? shared.page(wanted, from, size)
                        : store.read(scan.namespace(), () -> properties.page(wanted, from, size));
                return page.map(this::passed);
            }

            private Slice<Property> passed(Page page) {
                List<Property> found = page.properties();
                if (!found.isEmpty()) {
                    position = Position.after(found.get(found.size() - 1));
                    left -= found.size();
                }
                return new Slice<>(found, page.cut() && (left > 0 || scan.among() != Scan.Among.LIVE));
            }
        };
    }

    public Pages<Property> pages(Store store, Scan scan) {
        return pages(store, scan, Position.START, Long.MAX_VALUE);
    }

    /**
     * Changes every property that a scan finds at the start, within the limits of one transaction, and counts them.
     *
     * @param alsoNeeded the other path that the change of a property looks at, to be loaded with its page
     */
    public Uni<Long> changeEach(
            Transaction transaction,
            Scan scan,
            UnaryOperator<PropertyPath> alsoNeeded,
            Function<Property, Uni<?>> change) {
        long deadline = System.nanoTime() + limits.bulkTime().toNanos();
        long start = transaction.revision();
        Pages<Property> pages = pages(transaction, scan.where(sql -> "revision <= " + sql.bind(start)));
        return transaction
                .read(scan.namespace(), () -> properties.count(scan, limits.transaction() + 1L))
                .call(count -> {
                    if (count > limits.transaction()) {
                        throw Transaction.tooManyChanges(limits);
                    }
                    return pages.forEach(page -> {
                        if (System.nanoTime() - deadline > 0) {
                            throw ErrorCode.TOO_LARGE.problem("The command did not finish within "
                                    + limits.bulkTime().toSeconds()
                                    + " s and changed nothing. Do it in smaller parts.");
                        }
                        return transaction.prefetch(others(page, alsoNeeded)).chain(() -> Unis.each(page, change));
                    });
                });
    }

    private static List<PropertyPath> others(List<Property> page, UnaryOperator<PropertyPath> alsoNeeded) {
        return page.stream()
                .flatMap(property ->
                        Stream.of(alsoNeeded.apply(property.path())).filter(other -> !other.equals(property.path())))
                .toList();
    }
}
