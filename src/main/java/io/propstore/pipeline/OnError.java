package io.propstore.pipeline;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.problem.Problem;
import io.propstore.yaml.Yaml;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.enterprise.inject.Vetoed;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What follows when a step fails.
 *
 * @param retries how often the step is tried again first
 * @param last what happens once no retry is left; never {@code RETRY}
 */
public record OnError(long retries, Duration pause, Action last) {
    static final OnError THROW = new OnError(0, Duration.ZERO, Action.THROW);

    private static final Declaration DECLARATION = new Declaration(Declared.class);
    private static final long DEFAULT_TIMES = 3;
    private static final long MAX_TIMES = 1000;

    enum Action {
        THROW,
        LOG,
        IGNORE,
        RETRY
    }

    @RegisterForReflection
    record Parameters(
            @Param("What to do.") Action action,

            @Param("How often `RETRY` tries again; 3 by default.") @Nullable
            Long times,

            @Param(value = "How long it waits before each try; 1 s by default.", name = "wait") @Nullable
            Duration pause,

            @Param("What to do when the last try has failed; `THROW` by default.") @Nullable
            Action then) {}

    /** It is no command, but its settings are read as a command's parameters are. */
    @Declare(
            name = "onError",
            summary = "What follows when a step fails.",
            parameters = Parameters.class,
            effect = Declare.Effect.NONE,
            needs = Declare.Need.NOTHING,
            example = "{action: RETRY, times: 5, wait: 2s, then: LOG}")
    @Vetoed
    @RegisterForReflection
    private static final class Declared {}

    public static Declaration declaration() {
        return DECLARATION;
    }

    static OnError read(Yaml yaml, Commands commands, Duration longestWait) {
        Map<String, JsonNode> settings = new LinkedHashMap<>();
        if (yaml instanceof Yaml.Mapping) {
            yaml.data().forEachEntry(settings::put);
        } else {
            settings.put("action", yaml.data());
        }
        Parameters given;
        try {
            given = (Parameters) commands.bind(DECLARATION, settings, StepReader.ANYONE);
        } catch (Problem e) {
            throw yaml.fault("'onError' is not valid. " + e.detail());
        }
        return of(given, yaml, longestWait);
    }

    /** Whether the run may go on after a failure. */
    boolean recovers() {
        return retries > 0 || last != Action.THROW;
    }

    private static OnError of(Parameters given, Yaml yaml, Duration longestWait) {
        if (given.action() != Action.RETRY) {
            if (given.times() != null || given.pause() != null || given.then() != null) {
                throw yaml.fault("'times', 'wait' and 'then' belong to the action RETRY.");
            }
            return new OnError(0, Duration.ZERO, given.action());
        }
        OnError retry = new OnError(
                requireNonNullElse(given.times(), DEFAULT_TIMES),
                requireNonNullElse(given.pause(), Duration.ofSeconds(1)),
                requireNonNullElse(given.then(), Action.THROW));
        if (retry.last() == Action.RETRY) {
            throw yaml.fault("'then' must be THROW, LOG or IGNORE.");
        }
        if (retry.retries() > MAX_TIMES || retry.pause().compareTo(longestWait) > 0) {
            throw yaml.fault(
                    "'times' may be " + MAX_TIMES + " and 'wait' " + longestWait.toSeconds() + " seconds at most.");
        }
        return retry;
    }
}
