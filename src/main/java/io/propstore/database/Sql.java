package io.propstore.database;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.hibernate.metamodel.spi.MappingMetamodelImplementor;
import org.hibernate.query.TypedParameterValue;
import org.hibernate.reactive.mutiny.Mutiny;
import org.hibernate.reactive.mutiny.impl.MutinySessionImpl;
import org.hibernate.reactive.pool.ReactiveConnection;
import org.hibernate.type.BindableType;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a repository, run in the current Panache session. Values are always bound: either given at the
 * start and written as {@code $1}, {@code $2} and so on, or added by {@link #bind} while the text is put together.
 */
public final class Sql {
    private static final Map<Class<?>, BindableType<? super Object>> ARRAY_TYPES = new ConcurrentHashMap<>();

    private final List<@Nullable Object> parameters;

    public Sql(@Nullable Object... parameters) {
        this.parameters = new ArrayList<>(Arrays.asList(parameters));
    }

    /** The placeholder that stands for the value. */
    public String bind(@Nullable Object value) {
        parameters.add(value);
        return "$" + parameters.size();
    }

    /** Entities, detached at once: set-based statements change rows behind the session's back. */
    public <E> Uni<List<E>> entities(Class<E> type, String text) {
        return Panache.getSession().chain(session -> {
            Mutiny.SelectionQuery<E> query = session.createNativeQuery(text.replace('$', '?'), type);
            for (int index = 0; index < parameters.size(); index++) {
                query.setParameter(index + 1, typed(parameters.get(index), session));
            }
            return query.setReadOnly(true).getResultList().invoke(session::clear);
        });
    }

    /** Plain rows, straight from the session's connection. */
    public <T> Uni<List<T>> rows(String text, Function<Row, T> mapper) {
        return onConnection(connection -> connection.select(text, parameters.toArray()))
                .map(result -> {
                    List<T> rows = new ArrayList<>(result.size());
                    result.forEachRemaining(columns -> rows.add(mapper.apply(new Row(columns))));
                    return rows;
                });
    }

    public <T> Uni<Optional<T>> first(String text, Function<Row, T> mapper) {
        return rows(text, mapper).map(rows -> rows.stream().findFirst());
    }

    /** Answers how many rows the statement changed. */
    public Uni<Integer> execute(String text) {
        return onConnection(connection -> connection.update(text, parameters.toArray()));
    }

    /** Runs statements without parameters, separated by semicolons, in one round trip. */
    public static Uni<Void> script(String text) {
        return onConnection(connection -> connection.executeUnprepared(text));
    }

    /** Left to itself, Hibernate works out an array's type anew for each query, and throws an exception on the way. */
    private static @Nullable Object typed(@Nullable Object value, Mutiny.Session session) {
        if (!(value instanceof Object[])) {
            return value;
        }
        BindableType<? super Object> type = ARRAY_TYPES.computeIfAbsent(
                value.getClass(),
                _ -> ((MappingMetamodelImplementor) session.getFactory().getMetamodel())
                        .resolveParameterBindType(value));
        return new TypedParameterValue<>(type, value);
    }

    private static <T> Uni<T> onConnection(Function<ReactiveConnection, CompletionStage<T>> statement) {
        return Panache.getSession()
                .chain(session -> Uni.createFrom()
                        .completionStage(statement.apply(((MutinySessionImpl) session).getReactiveConnection())));
    }
}
