package io.propstore.image;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.nio.file.Files;
import java.nio.file.Path;

/** What is registered for the native image. */
final class Registry {
    private Registry() {}

    /** Whether it is a class of the service, and not of its tests or a library. */
    static boolean isOwn(Class<?> type) {
        return Files.exists(Path.of("target/classes", type.getName().replace('.', '/') + ".class"));
    }

    /** The annotation also covers nested classes. */
    static boolean isReflective(Class<?> type) {
        return type != null
                && (type.isAnnotationPresent(RegisterForReflection.class) || isReflective(type.getDeclaringClass()));
    }
}
