package io.propstore.database;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Many rows as a table inside one statement: each column travels as one array, so the text never varies. */
public final class Columns<R> {
    private record Column<R>(
            String name, String type, IntFunction<Object[]> array, Function<R, @Nullable Object> value) {}

    private final List<Column<R>> columns = new ArrayList<>();

    public Columns<R> text(String name, Function<R, @Nullable String> value) {
        return add(new Column<>(name, "text", String[]::new, value::apply));
    }

    public Columns<R> bigint(String name, Function<R, @Nullable Long> value) {
        return add(new Column<>(name, "bigint", Long[]::new, value::apply));
    }

    public Columns<R> real(String name, Function<R, @Nullable Double> value) {
        return add(new Column<>(name, "float8", Double[]::new, value::apply));
    }

    public Columns<R> bool(String name, Function<R, @Nullable Boolean> value) {
        return add(new Column<>(name, "boolean", Boolean[]::new, value::apply));
    }

    public Columns<R> uuid(String name, Function<R, @Nullable UUID> value) {
        return add(new Column<>(name, "uuid", UUID[]::new, value::apply));
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /**
     * A table expression, aliased {@code given}, that holds the rows. The arrays are unnested in a select list, since in a
     * FROM clause each would first be copied into a store of its own, and a large one into a file.
     */
    public String table(Sql sql, Collection<R> rows) {
        StringBuilder text = new StringBuilder("(SELECT ");
        for (Column<R> column : columns) {
            @Nullable Object[] values = column.array().apply(rows.size());
            int index = 0;
            for (R row : rows) {
                values[index++] = column.value().apply(row);
            }
            text.append("unnest(")
                    .append(sql.bind(values))
                    .append("::")
                    .append(column.type())
                    .append("[]),");
        }
        text.setLength(text.length() - 1);
        return text.append(") AS given(")
                .append(String.join(",", names()))
                .append(')')
                .toString();
    }

    private Columns<R> add(Column<R> column) {
        columns.add(column);
        return this;
    }
}
