package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a lock means for the pipelines that its holder runs. */
@QuarkusTest
class LockedPipelinesTest extends AccessTest {
    private Member holder;
    private Member author;

    @BeforeEach
    void createUsers() {
        holder = user(everything("**"));
        author = user(everything("**"));
        put("doc", "draft");
    }

    @ParameterizedTest
    @ValueSource(strings = {"user", "role"})
    void anOutsidersPipelineStaysOutside(String type) {
        holder.call("property.lock.put", "path", at("doc"), "type", type, "name", holder.name())
                .ok();

        run(author, "property.put: {path: %%/doc, value: changed}").refused(423, "locked");
        run(author, "property.lock.remove: {path: %%/doc}").refused(423, "locked");
        run(author, "property.lock.put: {path: %%/doc}").refused(423, "locked");
        assertThat(value("doc")).isEqualTo("draft");

        run(holder, "property.put: {path: %%/doc, value: own}").ok();
        assertThat(value("doc")).isEqualTo("own");
    }

    @Test
    void theAuthorWhosePipelineSetTheLockMayGoOnForItsHolder() {
        run(author, "property.lock.put: {path: %%/doc}").ok();

        author.call("property.put", "path", at("doc"), "value", "direct").refused(423, "locked");
        holder.call("property.put", "path", at("doc"), "value", "edited").ok();
        run(author, "property.lock.remove: {path: %%/doc}").ok();
        assertThat(get("doc").get("locked").asBoolean()).isFalse();
    }

    /** The holder runs a step that the writer has stored. */
    private Reply run(Member writer, String step) {
        String text = "pipeline:\n  - " + step.replace("%%", dir);
        writer.call("property.schema.put", "path", at("p"), "type", PIPELINE, "value", text)
                .ok();
        return holder.call("pipeline.run", "path", at("p"));
    }
}
