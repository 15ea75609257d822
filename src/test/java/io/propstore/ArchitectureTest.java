package io.propstore;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String BASE = "io.propstore.";

    /** Each package, with its subpackages, may use those before it. */
    private static final List<String> CORE = List.of(
            "problem",
            "concurrent",
            "regex",
            "json",
            "yaml",
            "database",
            "path",
            "access",
            "event",
            "telemetry",
            "property",
            "command",
            "expression",
            "pipeline",
            "datastore",
            "trigger");

    /** These may use the core, and each other short of a cycle. */
    private static final List<String> EDGE = List.of("http", "messaging", "embedded", "startup", "training");

    private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");

    @Test
    void everyClassHasAPlaceInTheOrder() {
        classes()
                .should()
                .resideInAnyPackage(packages(Stream.concat(CORE.stream(), EDGE.stream())))
                .check(CLASSES);
    }

    @Test
    void packagesDependOneWay() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(dependency ->
                                dependency.getTargetClass().getPackageName().startsWith(BASE))
                        .filter(dependency -> rank(dependency.getTargetClass()) > reach(dependency.getOriginClass()))
                        .map(Dependency::getDescription))
                .isEmpty();
    }

    @Test
    void theEdgeHasNoCycle() {
        slices().matching(BASE + "(*)..")
                .that(describe("are at the edge", slice -> EDGE.contains(slice.getNamePart(1))))
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void onlyTheEmbeddedPackageUsesWhatTheNativeBuildLeavesOut() {
        noClasses()
                .that()
                .resideOutsideOfPackage(BASE + "embedded..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.activemq..", "org.apache.commons.compress..", "org.tukaani..")
                .check(CLASSES);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getPackage)
                        .distinct()
                        .filter(found -> !found.isAnnotatedWith(NullMarked.class)))
                .isEmpty();
    }

    private static int rank(JavaClass type) {
        int index = CORE.indexOf(type.getPackageName().substring(BASE.length()).split("\\.")[0]);
        return index < 0 ? CORE.size() : index;
    }

    /** The features built on properties, such as queries, may also use the types of commands. */
    private static int reach(JavaClass type) {
        return type.getPackageName().startsWith(BASE + "property.") ? CORE.indexOf("command") : rank(type);
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> BASE + name + "..").toArray(String[]::new);
    }
}
