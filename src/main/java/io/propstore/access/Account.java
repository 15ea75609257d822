package io.propstore.access;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The latest user to have a name.
 *
 * @param generation how many users have had the name
 * @param since when a user of the name was last deleted, or 0
 * @param vouched for a user of the OIDC provider, when it issued the claims that describe the user
 * @param revision the version of the directory that last changed it
 */
record Account(
        User user,
        boolean deleted,
        int generation,
        long since,
        @Nullable Long vouched,
        long revision) {
    /** The form of an {@link #id()}. */
    static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}_.@+|:%-]+(#[1-9]\\d{0,8})?");

    private static final char GENERATION = '#';

    /** How a signature names this user, and no earlier or later one of the same name. */
    String id() {
        return generation == 1 ? user.name() : user.name() + GENERATION + generation;
    }

    static String nameIn(String id) {
        int mark = id.indexOf(GENERATION);
        return mark < 0 ? id : id.substring(0, mark);
    }

    static int generationIn(String id) {
        int mark = id.indexOf(GENERATION);
        return mark < 0 ? 1 : Integer.parseInt(id.substring(mark + 1));
    }

    /** Whether a deletion or later claims have overtaken the claims that were issued at the given time. */
    boolean supersedes(long issued) {
        return since >= issued || (!deleted && vouched != null && vouched > issued);
    }

    Account describing(User other) {
        return new Account(other, deleted, generation, since, vouched, revision);
    }
}
