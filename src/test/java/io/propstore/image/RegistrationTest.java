package io.propstore.image;

import static io.propstore.testing.Scratch.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.reflect.TypeToken;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.propstore.command.Declare;
import io.propstore.event.Head;
import io.propstore.json.Json;
import io.quarkus.test.junit.QuarkusTest;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Covers the results that no test of the native executable happens to get. See also {@link ReflectionGuard}. */
@QuarkusTest
class RegistrationTest {
    private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

    @Test
    void everyRecordThatACommandDeclaresIsRegistered() {
        List<JavaClass> commands = commands().toList();
        assertThat(CLASSES.stream()
                        .filter(type -> type.isRecord()
                                && type.getEnclosingClass()
                                        .filter(commands::contains)
                                        .isPresent())
                        .map(RegistrationTest::load)
                        .filter(type -> !Modifier.isPrivate(type.getModifiers()))
                        .filter(type -> !Registry.isReflective(type)))
                .isEmpty();
    }

    /** A part that is null or empty in every test would get past the guard. */
    @Test
    void thePartsOfEveryRegisteredResultAreRegistered() {
        List<Class<? extends Record>> parameters = commands()
                .<Class<? extends Record>>map(
                        type -> type.getAnnotationOfType(Declare.class).parameters())
                .toList();
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isRecord)
                        .map(RegistrationTest::load)
                        .filter(type -> Registry.isReflective(type)
                                && parameters.stream()
                                        .noneMatch(other -> other.getName().equals(type.getName())))
                        .flatMap(RegistrationTest::writtenParts)
                        .filter(part -> Registry.isOwn(part) && !Registry.isReflective(part)))
                .isEmpty();
    }

    @Test
    void theGuardRefusesAClassThatIsNotRegistered() {
        assertThatThrownBy(() -> Json.write(new Head("main", 0, 0, 0, 0, 0, List.of())))
                .hasMessageContaining("Head needs @RegisterForReflection");
        assertThatThrownBy(() -> Json.read("{}", Head.class)).hasMessageContaining("Head needs @RegisterForReflection");
    }

    private static Stream<JavaClass> commands() {
        return CLASSES.stream().filter(type -> type.isAnnotatedWith(Declare.class));
    }

    private static Class<?> load(JavaClass type) {
        return unchecked(() -> Class.forName(type.getName()));
    }

    private static Stream<Class<?>> writtenParts(Class<?> record) {
        List<Type> values = Stream.of(record.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(JsonValue.class))
                .map(method -> method.getGenericReturnType())
                .toList();
        Stream<Type> parts = values.isEmpty()
                ? Stream.of(record.getRecordComponents())
                        .filter(part -> !part.getAccessor().isAnnotationPresent(JsonIgnore.class))
                        .map(part -> part.getGenericType())
                : values.stream();
        return parts.flatMap(RegistrationTest::classes);
    }

    private static Stream<Class<?>> classes(Type type) {
        return type instanceof ParameterizedType generic
                ? Stream.of(generic.getActualTypeArguments()).flatMap(RegistrationTest::classes)
                : Stream.of(TypeToken.of(type).getRawType());
    }
}
