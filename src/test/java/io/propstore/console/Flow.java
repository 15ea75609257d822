package io.propstore.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.propstore.testing.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * Gives each test a new window and an empty namespace. A test fails if the page throws, logs an error (as the browser
 * does for each violation of the policy and each refused request) or asks another host for anything.
 */
abstract class Flow {
    static final String JSON = "application/json";

    private static final AtomicInteger NAMESPACES = new AtomicInteger();

    final String namespace = "console" + NAMESPACES.incrementAndGet();
    Api api;
    Page page;

    private final List<String> complaints = new ArrayList<>();
    private final List<String> expectedRefusals = new ArrayList<>();

    @BeforeEach
    void openWindow() {
        Chromium.assumeInstalled();
        api = ConsoleIT.service.admin();
        api.call("namespace.create", "name", namespace).ok();
        page = ConsoleIT.chromium.window().newPage();
        page.onPageError(complaints::add);
        page.onConsoleMessage(this::judge);
        page.onRequest(request -> {
            if (!request.url().startsWith(api.base() + "/") && !request.url().matches("(data|blob):.*")) {
                complaints.add("Asked for " + request.url());
            }
        });
    }

    @AfterEach
    void nothingWentWrong() {
        if (page != null) {
            page.context().close();
            Assertions.assertThat(complaints).isEmpty();
        }
    }

    /** The browser logs each answer with this status as an error, though the page handles it. */
    void expectRefusal(int status) {
        expectedRefusals.add("Failed to load resource: the server responded with a status of " + status);
    }

    /** Follows a link such as {@code browse/a/b} as the administrator, who has to sign in on the way. */
    void open(String place) {
        page.navigate(api.base() + "/#/" + namespace + "/" + place);
        signIn(Api.ADMIN_TOKEN);
        assertThat(text("Live")).isVisible();
    }

    void signIn(String token) {
        field("Token").fill(token);
        page.keyboard().press("Enter");
    }

    String at(String path) {
        return "/pipeforce/" + namespace + "/" + path;
    }

    void put(String path, String value) {
        put(path, value, "text/plain");
    }

    void put(String path, String value, String type) {
        api.call("property.schema.put", "path", at(path), "value", value, "type", type)
                .ok();
    }

    JsonNode stored(String path) {
        return api.call("property.get", "path", at(path)).ok().json();
    }

    void assertValue(String path, String expected) {
        Assertions.assertThat(stored(path).path("value").asText()).isEqualTo(expected);
    }

    void assertPaths(String... expected) {
        Assertions.assertThat(
                        api.call("property.path.list", "pattern", at("**")).ok().json())
                .map(JsonNode::asText)
                .containsExactly(List.of(expected).stream().map(this::at).toArray(String[]::new));
    }

    Locator role(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator button(String name) {
        return role(AriaRole.BUTTON, name);
    }

    Locator link(String name) {
        return role(AriaRole.LINK, name);
    }

    Locator node(String name) {
        return role(AriaRole.TREEITEM, name);
    }

    Locator rows(String table) {
        return role(AriaRole.TABLE, table).locator("tbody tr");
    }

    Locator text(String whole) {
        return page.getByText(whole, new Page.GetByTextOptions().setExact(true));
    }

    /** Within the dialog, if one is open. */
    Locator field(String label) {
        return front().getByLabel(label, new Locator.GetByLabelOptions().setExact(true))
                .and(page.locator("input, select, textarea"));
    }

    Locator dialog() {
        return page.getByRole(AriaRole.DIALOG);
    }

    Locator alert() {
        return page.locator(".notice[role=alert]");
    }

    Locator toast() {
        return page.locator(".toast");
    }

    /** The present figure of a plot. */
    Locator plot(String title) {
        return role(AriaRole.FIGURE, title).locator("strong");
    }

    Locator editor() {
        return front().locator(".editor.editable");
    }

    /** The numbers of the lines that the editor marks as faulty. */
    Locator errorMarks() {
        return editor().locator(".ace_gutter-cell.ace_error");
    }

    /** Presses a dialog's button, and waits for it to have done its work. */
    void confirm(String action) {
        press(action);
        assertThat(dialog()).hasCount(0);
    }

    void press(String action) {
        dialog().getByRole(
                        AriaRole.BUTTON,
                        new Locator.GetByRoleOptions().setName(action).setExact(true))
                .click();
    }

    /** Replaces the editor's text. */
    void write(String text) {
        editor().click();
        page.keyboard().press("ControlOrMeta+A");
        page.keyboard().insertText(text);
    }

    /** Saves, and waits until the page shows the new revision. */
    void save(String path) {
        page.waitForResponse(
                response -> response.url().endsWith(".put") && response.ok(),
                () -> button("Save").click());
        awaitRevision(path);
    }

    void awaitRevision(String path) {
        assertThat(page.locator(".about"))
                .containsText("Revision " + stored(path).path("revision") + " ");
    }

    private Locator front() {
        return page.locator("dialog, body:not(:has(dialog))");
    }

    private void judge(ConsoleMessage message) {
        if (message.type().equals("error") && expectedRefusals.stream().noneMatch(message.text()::startsWith)) {
            complaints.add(message.text() + " at " + message.location());
        }
    }
}
