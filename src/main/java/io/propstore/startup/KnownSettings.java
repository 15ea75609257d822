package io.propstore.startup;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.collect.Streams;
import io.propstore.problem.Spelling;
import io.smallrye.config.ConfigSourceContext;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilder.MappingBuilder;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names of Propstore's settings, written as environment variables. Any other name with its prefix is a mistake that
 * would leave a default in force, so it refuses the start.
 */
record KnownSettings(Set<String> variables) {
    private static final String PREFIX = "PROPSTORE_";

    /** The ordinal of application.properties on the class path. The user's sources all have higher ones. */
    private static final int BUILT_IN = 250;

    /** What clients read, and what Kubernetes sets for each service whose name begins with "propstore". */
    private static final Pattern FOREIGN = Pattern.compile(PREFIX + "(URL|TOKEN|PORT|SERVICE_.*"
            + "|.*_SERVICE_(HOST|PORT(_.*)?)|(.*_)?PORT_\\d+_(TCP|UDP|SCTP)(_(PROTO|PORT|ADDR))?)");

    /** The element of a list, as in {@code propstore.http.allow[0]}. */
    private static final Pattern INDEX = Pattern.compile("_\\d+_$");

    /** Collects them from the config mappings, the built-in files and the settings that have no default. */
    static KnownSettings of(SmallRyeConfigBuilder builder, ConfigSourceContext context) {
        MappingBuilder mappings = builder.getMappingsBuilder();
        Stream<String> mapped = Stream.concat(
                        mappings.getMappings().stream(), mappings.getMappingsInstances().keySet().stream())
                .flatMap(mapping -> mapping.getProperties().keySet().stream());
        Stream<String> builtIn = context.getConfigSources().stream()
                .filter(source -> source.getOrdinal() <= BUILT_IN)
                .flatMap(source -> source.getPropertyNames().stream());
        return new KnownSettings(ours(Streams.concat(mapped, builtIn, StartupSettings.WITHOUT_DEFAULT.stream())));
    }

    void requireOnlyThese(Stream<String> givenNames) {
        Set<String> given = ours(givenNames);
        String mistakes = given.stream()
                .filter(name -> !variables.contains(INDEX.matcher(name).replaceFirst("")) && !isForeign(name, given))
                .sorted()
                .map(name -> name + " is not a setting." + Spelling.suggestion(name, variables))
                .collect(joining(" "));
        if (!mistakes.isEmpty()) {
            throw new Refusal(mistakes);
        }
    }

    /** Kubernetes' NAME_PORT looks like a setting, but never comes without NAME_SERVICE_HOST. */
    private static boolean isForeign(String name, Set<String> given) {
        return FOREIGN.matcher(name).matches()
                || (name.endsWith("_PORT") && given.contains(name.replaceFirst("_PORT$", "_SERVICE_HOST")));
    }

    private static Set<String> ours(Stream<String> names) {
        return names.filter(name -> name.regionMatches(true, 0, PREFIX, 0, PREFIX.length() - 1))
                .map(StartupSettings::variable)
                .filter(name -> name.startsWith(PREFIX))
                .collect(toUnmodifiableSet());
    }
}
