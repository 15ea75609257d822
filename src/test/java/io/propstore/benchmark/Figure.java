package io.propstore.benchmark;

import com.google.common.math.Quantiles;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What one measurement found, and what else is worth saying beside the number. */
record Figure(double value, String remark) {
    Figure(double value) {
        this(value, "");
    }

    static Figure median(List<Figure> figures) {
        return figures.stream()
                .sorted(Comparator.comparingDouble(Figure::value))
                .toList()
                .get(figures.size() / 2);
    }

    /** In milliseconds. */
    static Figure percentile99(Collection<Long> nanoseconds) {
        Map<Integer, Double> found = Quantiles.percentiles().indexes(50, 99).compute(nanoseconds);
        return new Figure(found.get(99) / 1e6, "median " + format(found.get(50) / 1e6));
    }

    static String format(double number) {
        return String.format(Locale.ROOT, number >= 100 ? "%,.0f" : "%.2f", number);
    }

    @Override
    public String toString() {
        return format(value) + (remark.isEmpty() ? "" : " (" + remark + ")");
    }
}
