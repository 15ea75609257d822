package io.propstore.pipeline;

import static java.util.Map.entry;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.propstore.pipeline.flow.Schedule;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Finds what can run, but would not do what it says. A new text is refused for it. A text that is already stored keeps
 * running as it did.
 */
final class Pitfalls {
    private static final String ON_ERROR = StepOption.ON_ERROR.word();
    private static final String POLICY = "conflict.resolution.policy";

    private static final String HANDLE_ERRORS = "Write 'onError', as in {onError: IGNORE}.";
    private static final String RETRY = "Write {onError: {action: RETRY, times: 3}}.";
    private static final String CONDITION =
            "Give event.listen a 'filter', or start with a step such as '- exit: {if: \"${...}\"}'.";
    private static final String ENABLE = "Store the pipeline with enabled=false to switch it off.";
    private static final String SCHEDULE = "Start with a step such as '- job: {schedule: DAILY}'.";

    /** Headers that are settings in other pipeline languages, by their simplified names, with what to write instead. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            entry("oncommanderror", HANDLE_ERRORS),
            entry("continueonerror", HANDLE_ERRORS),
            entry("onfailure", HANDLE_ERRORS),
            entry("retry", RETRY),
            entry("retries", RETRY),
            entry("runwhen", CONDITION),
            entry("when", CONDITION),
            entry("if", CONDITION),
            entry("filter", CONDITION),
            entry("enabled", ENABLE),
            entry("disabled", ENABLE),
            entry("schedule", SCHEDULE),
            entry("cron", SCHEDULE),
            entry("timeout", "Give 'timeout' to each http.* step."),
            entry("runas", "Store the pipeline as the user whose rights it should have."));

    private Pitfalls() {}

    /** Returns the refusal of the first pitfall. */
    static Optional<StepFailure> first(
            String text, Optional<Yaml.Mapping> headers, List<Step> steps, Optional<Schedule> schedule) {
        return Stream.of(
                        headers.stream()
                                .flatMap(given -> given.entries().values().stream())
                                .flatMap(header -> header(header, text).stream()),
                        schedule.filter(Schedule::isAmbiguous).map(_ -> ambiguousDays(steps.getFirst())).stream(),
                        steps.stream()
                                .filter(step -> step.declaration().acceptsDynamicProperties())
                                .flatMap(Pitfalls::dynamicProperties))
                .flatMap(Function.identity())
                .findFirst();
    }

    /** A header that an expression reads is meant as data, whatever its name. */
    private static Optional<StepFailure> header(Yaml.Entry header, String text) {
        String name = header.name();
        return Optional.ofNullable(misspells(name, ON_ERROR, 2) ? HANDLE_ERRORS : SETTINGS.get(simplified(name)))
                .filter(_ -> Stream.of("headers.", "headers['").noneMatch(start -> text.contains(start + name)))
                .map(cure -> refusal(
                        Place.line(header.key().line()),
                        "The header " + Problem.quote(name) + " would have no effect. " + cure));
    }

    private static StepFailure ambiguousDays(Step job) {
        return refusal(
                job.placeOf("schedule"),
                "The schedule names a day of the month and a day of the week, which with six fields could mean either day"
                        + " or both. For either, write five fields. For the second Friday, write 'FRI#2'. For any other"
                        + " combination, name one day and test the other with 'exit' and @date.format.");
    }

    /** These commands take any name, so a mistyped setting would become a variable or a field. */
    private static Stream<StepFailure> dynamicProperties(Step step) {
        boolean takesPolicy = step.declaration().parameter(POLICY).isPresent();
        Stream<StepFailure> misspelt = step.given().keySet().stream()
                .flatMap(name -> Stream.of(ON_ERROR, POLICY)
                        .filter(setting -> setting.equals(POLICY)
                                ? takesPolicy && misspells(name, POLICY, 3)
                                : misspells(name, ON_ERROR, 1))
                        .map(setting -> refusal(
                                step.placeOf(name),
                                Problem.quote(name) + " would be taken for a name of your own. Did you mean '" + setting
                                        + "'?")));
        if (step.declaration().name().equals("vars") && (step.input() != null || step.output() != null)) {
            return Stream.of(refusal(
                    step.place(),
                    "'input' and 'output' are options of a step, and would set no variable."
                            + " Write '- var.set: {key: input, value: ...}'."));
        }
        return misspelt;
    }

    private static boolean misspells(String name, String setting, int edits) {
        return !name.equals(setting)
                && new LevenshteinDistance(edits).apply(simplified(name), simplified(setting)) >= 0;
    }

    private static String simplified(String name) {
        return CharMatcher.anyOf("-_. ").removeFrom(Ascii.toLowerCase(name));
    }

    private static StepFailure refusal(Place place, String detail) {
        return StepFailure.of(ErrorCode.INVALID_PIPELINE.problem(detail), place, null);
    }
}
