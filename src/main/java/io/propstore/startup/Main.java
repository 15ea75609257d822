package io.propstore.startup;

import io.propstore.embedded.Backup;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The entry point, for the operator's commands and for what must be set before Quarkus loads. */
@QuarkusMain
@SuppressWarnings("SystemOut") // The commands speak to a terminal, and logging is not configured.
public final class Main {
    private static final String USAGE = """
            Without arguments, Propstore starts the service. Its commands are:
              backup DATA-FOLDER NEW-FOLDER  Copies the data folder of a running service. Not in the native executable
              restored                       Moves a restored database past the revisions that it has lost""";

    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            System.exit(runCommand(List.of(arguments)));
        }
        // Its check answers a stray '%' or '{' with an empty 400. The routes decode strictly and name the cause.
        System.setProperty("vertx.disableURIValidation", "true");
        Quarkus.run(arguments);
    }

    /** Returns the exit status. */
    private static int runCommand(List<String> arguments) {
        if (arguments.equals(List.of("restored"))) {
            return restored();
        }
        if (!Components.NATIVE && arguments.size() == 3 && arguments.getFirst().equals("backup")) {
            return backup(Path.of(arguments.get(1)), Path.of(arguments.get(2)));
        }
        System.err.println(USAGE);
        return 2;
    }

    private static int backup(Path data, Path target) {
        try {
            Backup.copy(data, target);
            return 0;
        } catch (IOException e) {
            return fail("back up", Refusal.of(e));
        }
    }

    private static int restored() {
        SmallRyeConfig config = new SmallRyeConfigBuilder()
                .addDefaultSources()
                .addDefaultInterceptors()
                .build();
        try (Components components = new Components(new StartupSettings(config::getConfigValue))) {
            components.skipLostRevisions();
            System.out.println("The next revisions are past all that were given out before the restore");
            return 0;
        } catch (IOException e) {
            return fail("note the restore", Refusal.of(e));
        } catch (Refusal e) {
            return fail("note the restore", e);
        }
    }

    private static int fail(String task, Refusal refusal) {
        System.err.println("Propstore cannot " + task + ": " + refusal.reason());
        return 1;
    }
}
