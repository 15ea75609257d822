package io.propstore.operations;

import static io.propstore.testing.Scratch.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import com.google.common.primitives.Bytes;
import io.propstore.embedded.ReleasedFolder;
import io.propstore.testing.Api;
import io.propstore.testing.Service;
import java.time.Duration;
import java.util.stream.IntStream;

/** What release 0.1.0 returned for the rows of a {@link ReleasedFolder}. A later release may add fields, and nothing else. */
public final class ReleasedContents {
    private static final JsonNode RECORDED =
            Api.json(unchecked(() -> Resources.toString(Resources.getResource("release-0.1.0/replies.json"), UTF_8)));

    private ReleasedContents() {}

    /** A service that keeps the rows however old they are by now. */
    public static Service service() {
        return new Service().env("PROPSTORE_EVENTS_KEEP_FOR", "36500d").env("PROPSTORE_RUNS_KEEP_FAILED_FOR", "36500d");
    }

    public static void assertIn(Api api) {
        RECORDED.get("replies")
                .properties()
                .forEach(reply -> assertHolds(
                        reply.getKey(),
                        reply.getValue(),
                        api.get(reply.getKey()).ok().json()));
        assertThat(api.call("property.attachment.content", "path", "kept/customer", "name", "file")
                        .bytes())
                .isEqualTo(Bytes.toArray(IntStream.range(0, 256).boxed().toList()));
        Api grace = api.withToken(RECORDED.get("token").asText());
        assertThat(grace.rest("GET", "kept/größe", null).ok().text()).isEqualTo("moved");
        grace.rest("PUT", "kept/größe", "changed").refused(403, "forbidden");
        api.rest("PUT", "kept/customer", "{}", "Content-Type", "application/json")
                .refused(400, "invalid_value");
    }

    static void awaitValues(Api api, String pattern, String json) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(api.call("property.value.list", "pattern", pattern)
                                .ok()
                                .json())
                        .containsExactlyInAnyOrderElementsOf(Api.json(json)));
    }

    private static void assertHolds(String place, JsonNode recorded, JsonNode found) {
        if (recorded.isObject()) {
            recorded.properties()
                    .forEach(field ->
                            assertHolds(place + " ." + field.getKey(), field.getValue(), found.path(field.getKey())));
        } else if (recorded.isArray()) {
            assertThat(found).as(place).hasSameSizeAs(recorded);
            for (int index = 0; index < recorded.size(); index++) {
                assertHolds(place + " [" + index + "]", recorded.get(index), found.get(index));
            }
        } else {
            assertThat(found).as(place).isEqualTo(recorded);
        }
    }
}
