package io.propstore.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import io.propstore.testing.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class AccessFlows extends Flow {
    @Test
    void aUserMadeInTheConsoleSeesOnlyWhatTheRoleGrantsUntilTheTokenIsRevoked() {
        put("open/a", "1");
        put("closed/b", "2");
        open("access/?tab=roles");
        button("New role").click();
        field("Name").fill("reader");
        field("pattern of grant 1").fill("open/**");
        confirm("Save");
        link("Users").click();
        button("New user").click();
        field("Name").fill("guest");
        field("reader").check();
        confirm("Save");
        link("Tokens").click();
        String revoked = issueToken();
        button("Revoke").click();
        confirm("Revoke");
        page.reload();
        String token = issueToken();

        expectRefusal(401);
        button("Sign out").click();
        signIn(revoked);
        assertThat(alert()).hasText("This token is unknown, expired or revoked.");
        signIn(token);
        assertThat(page.getByRole(AriaRole.TREEITEM)).hasText(new String[] {"open"});
        assertThat(link("Access")).hasCount(0);
        link("Events").click();
        assertThat(rows("Events").getByRole(AriaRole.LINK)).hasText(new String[] {"open/a"});
        assertThat(page.context().cookies()).isEmpty();
        assertThat(page.url() + page.evaluate("JSON.stringify(localStorage)")).doesNotContain(token);

        api.call("iam.user.delete", "name", "guest").ok();
        assertThat(button("Sign in")).isVisible();
    }

    @Test
    void aDialogDoesNotUndoAChangeMadeSinceItWasOpened() {
        api.call("iam.user.put", "name", "deputy", "roles", "admin").ok();
        open("access/?tab=users");
        button("Edit deputy").click();
        api.call("iam.user.put", "name", "deputy").ok();

        expectRefusal(412);
        press("Save");

        assertThat(alert()).containsText("The user 'deputy' has changed");
        api.call("iam.user.delete", "name", "deputy").ok();
    }

    @Test
    void thePolicyAdmitsOnlyTheConsolesOwnCode() {
        for (String file : List.of("/", "/index.html", "/console/logo.svg")) {
            Reply reply = api.withToken(null).get(file).ok();
            assertThat(reply.header("Content-Security-Policy"))
                    .contains("default-src 'none'", "connect-src 'self';", "frame-ancestors 'none'")
                    .doesNotContain("unsafe", "*");
            assertThat(reply.header("Cache-Control")).isEqualTo("no-cache");
        }
    }

    private String issueToken() {
        button("New token").click();
        field("User").selectOption("guest");
        confirm("Create");
        return page.locator(".issued").textContent();
    }
}
