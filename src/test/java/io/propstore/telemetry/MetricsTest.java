package io.propstore.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MetricsTest extends ApiTest {
    /** A name that no bracket follows is a metric's, unless it is an operator's. */
    private static final Pattern SELECTOR = Pattern.compile("\\b([a-z]\\w*+)(?!\\s*\\()(\\{[^}]*})?");

    private static final Pattern MATCHER = Pattern.compile("(\\w+)(=|!=|=~)\"([^\"]*)\"");

    @Inject
    Backlogs backlogs;

    @Test
    void everySeriesThatAnAlertNamesIsServed() throws IOException {
        put("a", "v");
        List<MatchResult> selectors = new YAMLMapper()
                .readTree(Path.of("k8s/monitoring/alerts.yaml").toFile()).findValuesAsText("expr").stream()
                        .map(expression -> expression.replaceAll("(\\w+ )?by \\([^)]*\\)|\\band\\b", ""))
                        .flatMap(expression -> SELECTOR.matcher(expression).results())
                        .toList();
        assertThat(selectors).hasSizeGreaterThan(10);
        for (MatchResult selector : selectors) {
            eventually(
                    List.of(selector.group()),
                    () -> scrape().stream()
                            .filter(sample -> selects(selector, sample))
                            .map(sample -> selector.group())
                            .distinct()
                            .toList());
        }
    }

    @Test
    void theManualListsExactlyTheMetricsOfTheService() throws IOException {
        put("a", "v");
        assertThat(names(Files.readString(Path.of("docs/operations.md"))))
                .isEqualTo(names(String.join("\n", scrape())));
    }

    @Test
    void writesAndRefusalsAreCounted() {
        List<String> series = List.of(
                "propstore_writes_total",
                "propstore_events_total",
                "propstore_commit_seconds_count",
                "propstore_relay_published_total",
                "propstore_problems_total{code=\"unauthenticated\"");
        put("a", "v");
        List<Double> before = series.stream().map(this::sample).toList();
        put("b", "v");
        api.withToken("wrong").call("property.get", "path", at("a")).refused(401, "unauthenticated");
        for (int index = 0; index < series.size(); index++) {
            int at = index;
            eventually(true, () -> sample(series.get(at)) > before.get(at));
        }
        eventually(0.0, () -> sample("propstore_relay_backlog"));
        eventually(0.0, () -> measured("propstore_dispatch_backlog"));
        assertThat(sample("propstore_broker_connected")).isEqualTo(1);
    }

    @Test
    void runsAreCountedByOutcome() {
        double retrying = sample("propstore_runs_total{status=\"retrying\"");
        double failed = sample("propstore_runs_total{status=\"failed\"");
        double parked = measured("propstore_runs_parked");
        save("listener", """
                pipeline:
                  - event.listen: {key: property.created, path: %%/in}
                  - property.get: {path: %%/absent}
                """);
        put("in", "v");
        eventually(true, () -> sample("propstore_runs_total{status=\"failed\"") > failed);
        assertThat(sample("propstore_runs_total{status=\"retrying\"")).isGreaterThan(retrying);
        assertThat(measured("propstore_runs_parked")).isGreaterThan(parked);
    }

    private static List<String> names(String text) {
        return Pattern.compile("propstore_[a-z_]+")
                .matcher(text)
                .results()
                .map(name -> name.group().replaceAll("_(bucket|count|sum|max)$", ""))
                .distinct()
                .sorted()
                .toList();
    }

    /** A label that must differ from a value need only be there. */
    private static boolean selects(MatchResult selector, String sample) {
        return sample.matches(selector.group(1) + "[ {].*")
                && MATCHER.matcher(selector.group()).results().allMatch(label -> {
                    String value = label.group(2).equals("!=") ? ".*" : label.group(3);
                    return sample.matches(".*[{,]" + label.group(1) + "=\"" + value + "\".*");
                });
    }

    private double measured(String series) {
        backlogs.measure().await().indefinitely();
        return sample(series);
    }

    private double sample(String series) {
        String line = scrape().stream()
                .filter(sample -> sample.startsWith(series))
                .findFirst()
                .orElseThrow();
        return Double.parseDouble(line.substring(line.lastIndexOf(' ')));
    }

    private List<String> scrape() {
        return api.get("/q/metrics")
                .ok()
                .text()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }
}
