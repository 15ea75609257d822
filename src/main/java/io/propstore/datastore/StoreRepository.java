package io.propstore.datastore;

import io.propstore.database.Sql;
import io.propstore.path.PropertyPath;
import io.propstore.property.Scan;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The questions about properties that only this package asks. */
@ApplicationScoped
class StoreRepository {
    /** What a search needs to know of a property that may make a store exist. */
    record Evidence(ValueType type, @Nullable String author) {}

    /** The properties that exist among the paths, by one descent of the index each. */
    Uni<Map<PropertyPath, Evidence>> evidence(String namespace, List<PropertyPath> paths) {
        return new Sql(namespace, paths.stream().map(PropertyPath::local).toArray(String[]::new))
                .rows(
                        "SELECT path, type, author FROM property_live WHERE namespace = $1 AND path = ANY($2) AND "
                                + Scan.UNEXPIRED,
                        row -> Map.entry(
                                new PropertyPath(namespace, row.text(0)),
                                new Evidence(ValueType.parse(row.text(1)), row.nullable(2, String.class))))
                .map(rows -> rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
