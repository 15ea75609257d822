package io.propstore.access;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.propstore.concurrent.Quota;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.path.Selection;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The user on whose behalf something is done.
 *
 * @param namespace what local paths are local to
 * @param bounds each must allow an action: the user's own grants, and those of the authors of the pipelines that the
 *     action passes through. An administrator adds none
 * @param command the command being run, which grants can name
 * @param id how a signature names this user, which tells apart users who had the same name in turn
 */
public record Caller(
        String name,
        String namespace,
        Set<String> roles,
        Set<String> groups,
        List<Grants> bounds,
        String command,
        String id) {
    public static final String ADMIN = "admin";
    public static final String MAIN = "main";

    /** The user that the service's own changes name. Nobody can log in as it. */
    public static final String SYSTEM = "system";

    private static final int LONGEST_SIGNATURE = 4096;

    public Caller(
            String name, String namespace, Set<String> roles, Set<String> groups, List<Grants> bounds, String command) {
        this(name, namespace, roles, groups, bounds, command, name);
    }

    public static Caller administrator(String name, String namespace) {
        return new Caller(name, namespace, Set.of(ADMIN), Set.of(), List.of(), "");
    }

    public boolean isAdministrator() {
        return bounds.isEmpty();
    }

    public Caller in(String otherNamespace) {
        requireNamespace(otherNamespace);
        return new Caller(name, otherNamespace, roles, groups, bounds, command, id);
    }

    public Caller using(String otherCommand) {
        return new Caller(name, namespace, roles, groups, bounds, otherCommand, id);
    }

    /** This user, with only the rights that the other has too. */
    public Caller limitedBy(Caller other) {
        List<Grants> both =
                Stream.concat(bounds.stream(), other.bounds.stream()).distinct().toList();
        return new Caller(name, namespace, roles, groups, both, command, id);
    }

    /** This caller without the rights, roles and groups that a later state of the same user has lost. */
    public Caller narrowedTo(Caller later) {
        if (bounds.equals(later.bounds) && roles.equals(later.roles) && groups.equals(later.groups)) {
            return this;
        }
        Caller both = together(later);
        return new Caller(name, namespace, both.roles, both.groups, both.bounds, command, id);
    }

    /** Returns whose share of a quota this caller uses. Administrators are limited by their namespace's share alone. */
    public Quota.Holder holder() {
        return new Quota.Holder(namespace, isAdministrator() ? null : id);
    }

    /** Two authors of one pipeline. Together they are neither, so that no lock of one lets in the other. */
    Caller together(Caller other) {
        return new Caller(
                name + "," + other.name,
                namespace,
                Set.copyOf(Sets.intersection(roles, other.roles)),
                Set.copyOf(Sets.intersection(groups, other.groups)),
                limitedBy(other).bounds,
                command,
                id + "," + other.id);
    }

    /** Whether what a user of some name did at some time is the doing of everyone who bounds this caller. */
    public boolean did(String user, long timestamp) {
        return name.equals(user)
                && bounds.stream().allMatch(grants -> grants.user().equals(id) && grants.since() < timestamp);
    }

    /**
     * The author of a pipeline that this caller writes. It names every user who bounds the caller, separated by commas,
     * so that the pipeline never has more rights than the write had.
     */
    public String signature() {
        return bounds.isEmpty()
                ? id
                : bounds.stream().map(Grants::user).distinct().collect(Collectors.joining(","));
    }

    /**
     * The author of a pipeline whose text this caller takes over from an earlier author, as by a copy. It has no more
     * rights than either, so nobody gains any by having a text copied.
     */
    public String signatureAfter(String author) {
        String both = Stream.concat(
                        Splitter.on(',').splitToStream(author).filter(user -> !user.equals(ADMIN)),
                        bounds.stream().map(Grants::user))
                .distinct()
                .collect(Collectors.joining(","));
        return both.isEmpty() ? id : both;
    }

    /** Whether a text from outside has the form of a {@link #signature()}. */
    public static boolean isSignature(String text) {
        return text.length() <= LONGEST_SIGNATURE
                && Splitter.on(',').splitToStream(text).allMatch(Account.ID.asMatchPredicate());
    }

    /** Whether an error may quote what is at the path. A grant that names only the failing command does not do. */
    public boolean maySee(PropertyPath path) {
        return using("property.get").may(Right.READ, path);
    }

    public boolean may(Right right, PropertyPath path) {
        for (Grants grants : bounds) {
            if (!grants.index().allow(right, command, path)) {
                return false;
            }
        }
        return true;
    }

    public void require(Right right, PropertyPath path) {
        if (!may(right, path)) {
            throw forbidden("the right '" + right.word() + "' on " + Problem.quote(path));
        }
    }

    /** For commands that touch no path, which a grant must name. */
    public void requireCommand() {
        if (!bounds.stream().allMatch(grants -> grants.index().name(command))) {
            throw forbidden("a grant that names '" + command + "'");
        }
    }

    public void requireAdministrator() {
        if (!isAdministrator()) {
            throw forbidden("the role 'admin'");
        }
    }

    public void requireNamespace(String wanted) {
        for (Grants grants : bounds) {
            if (!grants.namespace().equals(wanted)) {
                throw forbidden("access to the namespace " + Problem.quote(wanted));
            }
        }
    }

    /** The part of a pattern that this caller may read. Every read of many paths goes through it. */
    public Selection readable(PathPattern pattern) {
        requireNamespace(pattern.namespace());
        Selection selection = Selection.of(pattern);
        for (Grants grants : bounds) {
            selection = grants.index().readable(selection, command);
        }
        return selection;
    }

    private Problem forbidden(String needed) {
        return ErrorCode.FORBIDDEN.problem(
                "This needs " + needed + ", which " + Problem.quote(signature()) + " lacks.");
    }
}
