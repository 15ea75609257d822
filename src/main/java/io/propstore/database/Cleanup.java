package io.propstore.database;

import io.propstore.concurrent.Unis;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * What the scheduled cleanups of all features share. A failure that will not pass by itself is handed to the scheduler,
 * which logs it with the cleanup's name.
 */
public final class Cleanup {
    /** For {@code @Scheduled(every = ...)}. */
    public static final String EVERY = "${propstore.cleanup.every}";

    private Cleanup() {}

    /** Cleans one namespace after the other. If that fails in some, the rest are still cleaned before it fails. */
    public static Uni<Void> inEach(Collection<String> namespaces, Function<String, Uni<Void>> clean) {
        List<RuntimeException> failures = new ArrayList<>();
        return Unis.each(
                        namespaces,
                        namespace -> quietly(Uni.createFrom().deferred(() -> clean.apply(namespace)))
                                .onFailure(failure -> !isDeletedNamespace(failure))
                                .invoke(failure -> failures.add(new IllegalStateException(
                                        "It failed in the namespace " + Problem.quote(namespace), failure)))
                                .onFailure()
                                .recoverWithNull())
                .invoke(() -> {
                    if (!failures.isEmpty()) {
                        RuntimeException first = failures.removeFirst();
                        failures.forEach(first::addSuppressed);
                        throw first;
                    }
                });
    }

    /** Leaves work for the next round if the database is away or busy. */
    public static Uni<Void> quietly(Uni<Void> work) {
        return work.onFailure(failure ->
                        failure instanceof Problem problem && problem.code().isTemporary())
                .recoverWithNull();
    }

    private static boolean isDeletedNamespace(Throwable failure) {
        return failure instanceof Problem problem && problem.code() == ErrorCode.NOT_FOUND;
    }
}
