package io.propstore.property;

import io.propstore.access.Caller;
import io.propstore.path.PropertyPath;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides the {@code author} of a property that makes a data store exist: a definition, or a JSON file. It names whoever
 * put the store at its path, because their rights decide whether it may hide another store. Writing content keeps it.
 */
final class StoreAuthors {
    private static final Pattern DEFINITION = Pattern.compile("(?s)(?:.*/)?\\.datastores/[^/]+/[^/]+");

    private StoreAuthors() {}

    /**
     * The author after a write, or null if the property is no store.
     *
     * @param earlierAuthor the author of what was copied, imported or rolled back
     */
    static @Nullable String afterWrite(
            PropertyPath path,
            ValueType type,
            @Nullable Property origin,
            boolean valueWritten,
            @Nullable String earlierAuthor,
            Caller caller) {
        if (!isStore(path, type)) {
            return null;
        }
        if (origin == null || !origin.type().isJson()) {
            return placedBy(caller, earlierAuthor);
        }
        boolean approved = valueWritten && earlierAuthor == null && caller.isAdministrator() && isDefinition(path);
        return approved ? caller.signature() : origin.author();
    }

    /** A property that the caller has moved or restored to its path, with the author that it has there. */
    static Property afterArrival(Property placed, Caller caller) {
        if (placed.type().isPipeline()) {
            return placed;
        }
        return new Property(
                placed.path(),
                placed.uuid(),
                placed.revision(),
                placed.created(),
                placed.updated(),
                placed.value(),
                placed.attributes(),
                placed.tags(),
                isStore(placed.path(), placed.type()) ? placedBy(caller, placed.author()) : null,
                placed.lock());
    }

    private static String placedBy(Caller caller, @Nullable String earlierAuthor) {
        return earlierAuthor == null ? caller.signature() : caller.signatureAfter(earlierAuthor);
    }

    private static boolean isStore(PropertyPath path, ValueType type) {
        return type.isJson() && (path.local().endsWith(".json") || isDefinition(path));
    }

    private static boolean isDefinition(PropertyPath path) {
        return path.local().contains(".datastores/")
                && DEFINITION.matcher(path.local()).matches();
    }
}
