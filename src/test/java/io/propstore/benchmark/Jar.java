package io.propstore.benchmark;

import com.google.common.collect.Iterables;
import io.propstore.embedded.Passwords;
import io.propstore.testing.Scratch;
import io.propstore.testing.Service;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The packaged service as a process: on default settings, but for its ports and what the caller adds. */
record Jar(Child process, Propstore propstore) {
    /** A service that needs more ends at once, which fails the row. */
    static final List<String> SMALL_HEAP = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** Starts it through the launcher, and returns once it is ready. */
    static Jar start(Scope scope, Options options, List<String> jvmOptions, Map<String, String> settings) {
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JAVA_OPTS", String.join(" ", Iterables.concat(jvmOptions, options.jvmOptions())));
        return start(scope, List.of(Service.LAUNCHER.toString()), environment);
    }

    static Jar start(Scope scope, List<String> command, Map<String, String> settings) {
        Propstore propstore = new Propstore(Scratch.port(), Passwords.generate());
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("QUARKUS_HTTP_PORT", Integer.toString(propstore.port()));
        environment.put("PROPSTORE_AMQP_PORT", "0");
        environment.put("PROPSTORE_ADMIN_TOKEN", propstore.token());
        environment.put("PROPSTORE_CACHE_DIR", Scratch.CACHE.toString());
        Child process = scope.own(Child::new).start(command, environment);
        process.awaitReady(() -> propstore.api().get("/q/health/ready").status() == 200);
        return new Jar(process, propstore);
    }
}
