package io.propstore.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.propstore.access.Caller;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.smallrye.mutiny.Uni;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A request's {@code If-Match} and {@code If-None-Match}. An entity tag is a property's revision in quotes. */
record Preconditions(Optional<String> ifMatch, Optional<String> ifNoneMatch) {
    static Preconditions of(Exchange exchange) {
        return new Preconditions(
                exchange.body().header("If-Match"), exchange.body().header("If-None-Match"));
    }

    /** Whether the client has this revision already. */
    boolean isKnown(long revision) {
        return ifNoneMatch.isPresent() && names(ifNoneMatch.get().replace("W/", ""), revision);
    }

    /** Refuses a revision that {@code If-Match} does not name; 0 stands for no property. */
    void requireMatch(PropertyPath path, long revision) {
        if (ifMatch.isPresent() && !names(ifMatch.get(), revision)) {
            throw mismatch(path, "If-Match");
        }
    }

    /**
     * Runs a write with the {@code ifRevision} that the conditions come to. Those that name no single revision are
     * tested on the present one, which the write then insists on.
     *
     * @param command the name, and no alias, of the command that writes. Its rights suffice for the test
     */
    <T> Uni<T> write(Actor actor, String command, Map<String, String> parameters, Supplier<Uni<T>> write) {
        if (ifMatch.isEmpty() && ifNoneMatch.isEmpty()) {
            return write.get();
        }
        Function<Long, Uni<T>> insisting = revision -> {
            parameters.put("ifRevision", revision.toString());
            return write.get();
        };
        Optional<Long> single = ifNoneMatch.isEmpty()
                ? ifMatch.map(tag -> Longs.tryParse(CharMatcher.is('"').trimFrom(tag.strip())))
                        .filter(revision -> revision > 0)
                : ifNoneMatch
                        .filter(tags -> ifMatch.isEmpty() && tags.strip().equals("*"))
                        .map(any -> 0L);
        if (single.isPresent()) {
            return insisting.apply(single.get());
        }
        Caller caller = actor.caller().using(command);
        PropertyPath path = PropertyPath.parse(requireNonNull(parameters.get("path")), caller.namespace());
        caller.requireNamespace(path.namespace());
        return actor.as(caller)
                .change(path, edits -> edits.open(path, null))
                .map(found -> found.map(Property::revision).orElse(0L))
                .chain(revision -> {
                    requireMatch(path, revision);
                    if (isKnown(revision)) {
                        throw mismatch(path, "If-None-Match");
                    }
                    return insisting
                            .apply(revision)
                            .onFailure(failure ->
                                    failure instanceof Problem problem && problem.code() == ErrorCode.REVISION_MISMATCH)
                            .recoverWithUni(() -> write(actor, command, parameters, write));
                });
    }

    private static boolean names(String tags, long revision) {
        return revision > 0
                && Splitter.on(',')
                        .trimResults(CharMatcher.anyOf(" \""))
                        .splitToStream(tags)
                        .anyMatch(tag -> tag.equals("*") || tag.equals(Long.toString(revision)));
    }

    private static Problem mismatch(PropertyPath path, String header) {
        return ErrorCode.REVISION_MISMATCH.problem(
                Problem.quote(path) + " does not meet the condition in " + header + ".");
    }
}
