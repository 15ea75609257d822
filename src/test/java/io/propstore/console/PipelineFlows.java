package io.propstore.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

abstract class PipelineFlows extends Flow {
    private static final String PIPELINE = "application/yaml; type=pipeline";

    @Test
    void theScratchpadMarksAnErrorAtItsLineExplainsCommandsAndRuns() {
        expectRefusal(400);
        put("big", "{\"n\": 12345678901234567890.10}", JSON);
        open("pipelines/?tab=scratchpad");
        button("Run").click();
        assertThat(result()).containsText("Hello, world");

        write("pipeline:\n  - log: {message: hi}\n  - property.value.g");
        button("Run").click();
        assertThat(alert()).containsText("property.value.g");
        assertThat(errorMarks()).hasText("3");

        assertThat(helpTopic()).hasText("log");
        editor().click();
        page.keyboard().press("Control+Space");
        assertThat(page.locator(".ace_autocomplete")).containsText("property.value.get");
        page.keyboard().press("Enter");
        assertThat(editor()).containsText("property.value.get:");
        page.keyboard().insertText("{path: big}");
        assertThat(helpTopic()).hasText("property.value.get");
        page.keyboard().press("ControlOrMeta+Enter");
        assertThat(result()).containsText("12345678901234567890.10");
    }

    @Test
    void aListenerThatIsABareListShowsAsOne() {
        put("listener", "# Waits.\r\n- event.listen: {key: never}", PIPELINE);
        open("pipelines/");
        assertThat(rows("Pipelines")).containsText("On events");
    }

    @Test
    void aStoredPipelineIsSavedAndRunOnAnInput() {
        put("calc/double", "pipeline: [{body.set: {value: 0}}]", PIPELINE);
        open("pipelines/");
        assertThat(rows("Pipelines")).containsText("On request");
        link("calc/double").click();
        write("pipeline: [{body.set: {value: \"${body.n * 2}\"}}]");
        field("Input").fill("{\"n\": 2100}");
        button("Save and run").click();
        assertThat(result()).containsText("4200");
        field("Input").fill("{\"n\": 3100}");
        field("Input").press("Enter");
        assertThat(result()).containsText("6200");
    }

    @Test
    void anErrorInACalledPipelineIsMarkedOnlyThere() {
        expectRefusal(422);
        put("inner", "pipeline:\n  - assert: {true: false, message: Broken}", PIPELINE);
        put("outer", "pipeline:\n  - log: {message: Fine}\n  - pipeline.run: {path: inner}", PIPELINE);
        open("browse/inner");
        button("Run").click();
        assertThat(errorMarks()).hasText("2");

        node("outer").click();
        assertThat(editor()).containsText("Fine");
        button("Run").click();
        assertThat(alert()).containsText("line 2 of '" + at("inner") + "'");
        page.evaluate("new Promise(requestAnimationFrame)");
        assertThat(errorMarks()).hasCount(0);
    }

    @Test
    void aListenersFailedRunShowsItsStepsAndErrorAndCanBeRetried() {
        open("pipelines/");
        button("New pipeline").click();
        field("Path").fill("listener");
        write("""
                pipeline:
                  - event.listen: {key: property.created, path: in/*}
                  - log: {message: Looking for the rate}
                  - property.value.get: {path: rate}
                """);
        confirm("Create");
        assertThat(role(AriaRole.HEADING, "listener")).isVisible();
        link("Runs").click();
        put("in/1", "x");
        assertThat(rows("Runs")).containsText("failed");
        assertThat(rows("Runs").locator(".error-text")).hasText("There is no property '" + at("rate") + "'.");

        button("Details").click();
        assertThat(alert()).containsText("rate");
        assertThat(rows("Steps").last()).containsText(Pattern.compile("property\\.value\\.get.*\\d m?s"));
        assertThat(page.getByLabel("Log")).containsText("Looking for the rate");
        put("rate", "1");
        confirm("Retry");
        assertThat(rows("Runs")).containsText("done");

        link("Events").click();
        assertThat(plot("Failed runs")).hasText(Pattern.compile("^[1-9]"));
    }

    private Locator helpTopic() {
        return role(AriaRole.COMPLEMENTARY, "Help").getByRole(AriaRole.HEADING);
    }

    private Locator result() {
        return role(AriaRole.REGION, "Result");
    }
}
