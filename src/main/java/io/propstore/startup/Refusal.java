package io.propstore.startup;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;

/** Ends the start with one line. Quarkus prints just the message of this exception, provided that it has no cause. */
final class Refusal extends ConfigurationException {
    private static final long serialVersionUID = 1;

    private static final String PREFIX = "Propstore cannot start: ";

    Refusal(String reason) {
        super(PREFIX + reason.strip().replaceAll("\\s*\\R\\s*", " "));
    }

    static Refusal of(IOException failure) {
        return new Refusal(describe(failure));
    }

    String reason() {
        return String.valueOf(getMessage()).substring(PREFIX.length());
    }

    private static String describe(IOException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof AccessDeniedException) {
            return "this user has no permission for " + message;
        }
        return failure instanceof FileAlreadyExistsException ? message + " is not a folder" : message;
    }
}
