package io.propstore.command;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Optional;

/** A request's {@code If-Match} and {@code If-None-Match}. The entity tag of a property is its revision in quotes. */
public record Preconditions(Optional<String> ifMatch, Optional<String> ifNoneMatch) {
    public static final String IF_MATCH = "If-Match";
    public static final String IF_NONE_MATCH = "If-None-Match";

    private static final String ANY = "*";
    private static final Splitter TAGS = Splitter.on(',').trimResults(CharMatcher.anyOf(" \t\""));

    /** A step of a pipeline has none. */
    public static Preconditions of(Input input) {
        return input instanceof Input.Request request
                ? new Preconditions(request.header(IF_MATCH), request.header(IF_NONE_MATCH))
                : new Preconditions(Optional.empty(), Optional.empty());
    }

    public static String entityTag(Object version) {
        return "\"" + version + "\"";
    }

    public boolean isEmpty() {
        return ifMatch.isEmpty() && ifNoneMatch.isEmpty();
    }

    /** Returns the {@code ifRevision} that means the same, if there is one. */
    public Optional<Long> asRevision() {
        if (ifNoneMatch.isEmpty()) {
            return ifMatch.map(tag -> Longs.tryParse(CharMatcher.is('"').trimFrom(tag.strip())))
                    .filter(revision -> revision > 0);
        }
        return ifNoneMatch
                .filter(tags -> ifMatch.isEmpty() && tags.strip().equals(ANY))
                .map(_ -> 0L);
    }

    /**
     * Tests a read. Returns whether the client already has this version, and refuses one that {@code If-Match} does not
     * name.
     *
     * @param subject names what is read, for the error
     */
    public boolean isNotModified(Object subject, Object version) {
        requireMatch(subject, List.of(version));
        return isKnown(List.of(version));
    }

    /**
     * Tests a write, and refuses it as {@code revision_mismatch}.
     *
     * @param versions by any of which a tag may name the subject; none if it does not exist
     */
    public void requireMet(Object subject, List<?> versions) {
        requireMatch(subject, versions);
        if (isKnown(versions)) {
            throw mismatch(subject, IF_NONE_MATCH);
        }
    }

    /** Refuses any precondition, for a request that has nothing to test it on. */
    public void requireNone(String what) {
        if (!isEmpty()) {
            throw unsupported(what);
        }
    }

    public Problem unsupported(String what) {
        return ErrorCode.INVALID_PARAMETER.problem(what + " cannot test the header "
                + (ifMatch.isPresent() ? IF_MATCH : IF_NONE_MATCH) + ", so nothing was done. Leave it out.");
    }

    private void requireMatch(Object subject, List<?> versions) {
        if (ifMatch.isPresent() && !names(ifMatch.get(), versions)) {
            throw mismatch(subject, IF_MATCH);
        }
    }

    private boolean isKnown(List<?> versions) {
        return ifNoneMatch.isPresent() && names(ifNoneMatch.get().replace("W/", ""), versions);
    }

    private static boolean names(String tags, List<?> versions) {
        return TAGS.splitToStream(tags)
                .anyMatch(tag ->
                        versions.stream().anyMatch(version -> tag.equals(ANY) || tag.equals(version.toString())));
    }

    private static Problem mismatch(Object subject, String header) {
        return ErrorCode.REVISION_MISMATCH.problem(
                Problem.quote(subject) + " does not meet the condition in " + header + ".");
    }
}
