package io.propstore.command.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.Api;
import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class KnownListsTest extends ApiTest {
    @Test
    void aRepeatedListIsAlwaysWhatAPipelineReads() {
        Random random = new Random(5);
        List<String> names = List.of("in/a", "in/b", "in/c", "out/a", "out/b");
        int changes = 0;
        for (int round = 0; round < 120; round++) {
            String path = at(names.get(random.nextInt(names.size())));
            String other = at(names.get(random.nextInt(names.size())));
            int status = switch (random.nextInt(6)) {
                case 0 -> api.call("property.move", "path", path, "to", other).status();
                case 1 ->
                    api.call("property.delete", "path", path, "trashBin", true).status();
                case 2 -> api.call("property.restore", "path", path).status();
                case 3 ->
                    api.call("property.tag.put", "path", path, "tags", Map.of("n", "t" + round))
                            .status();
                default -> api.rest("PUT", path, "v" + round).status();
            };
            changes += status < 300 ? 1 : 0;

            assertThat(call("property.list", "pattern", at("in/*"), "limit", 2))
                    .isEqualTo(result("pipeline: [{property.list: {pattern: '%%/in/*', limit: 2}}]"));
        }
        assertThat(changes).isGreaterThan(60);
    }

    @Test
    void aRepeatedListIsWholeThoughItsPagesAreCutBySize() {
        List<String> all =
                IntStream.range(10, 22).mapToObj(number -> "p" + number).toList();
        all.forEach(name -> put(name, "x".repeat(200_000)));
        for (int round = 0; round < 3; round++) {
            assertThat(names()).isEqualTo(all);
        }
    }

    @Test
    void aRepeatedListShowsOneMomentWhileItsPropertiesChangeTogether() {
        String replaceBoth = """
        - property.schema.put: {path: '%%/a', value: '#'}
        - property.delete: {path: '%%/b', onError: IGNORE}
        - property.schema.put: {path: '%%/b', value: '#'}
        """;
        result(replaceBoth);
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() ->
                IntStream.range(0, 200).forEach(round -> result(replaceBoth.replace("#", "v" + round))));
        Set<String> seen = new HashSet<>();
        while (!writing.isDone()) {
            List<String> values = values(api);
            assertThat(values).hasSize(2).containsOnly(values.get(0));
            seen.addAll(values);
        }
        writing.join();
        assertThat(seen).hasSizeGreaterThan(10);
    }

    @Test
    void aListChangesWhenOnlyTimeHasPassed() {
        put("stays", "x");
        put("goes", "x", "timeToLive", 0.03);
        call("property.lock.put", "path", at("stays"), "type", "global", "ttl", 3000);

        eventually(List.of("stays"), this::names);
        eventually(
                false,
                () -> call("property.list", "pattern", at("**")).at("/0/locked").asBoolean());
    }

    @Test
    void eachCallerAndEachCommandGetsItsOwnAnswer() {
        put("open", "1");
        put("secret", "2");
        call("iam.role.put", "name", dir, "grants", List.of(Map.of("pattern", at("open"), "allow", List.of("read"))));
        call("iam.user.put", "name", dir, "roles", dir);
        Api reader = api.withToken(
                call("iam.token.create", "user", dir).path("token").asText());

        assertThat(values(api)).containsExactly("1", "2");
        assertThat(values(reader)).containsExactly("1");
        assertThat(names()).containsExactly("open", "secret");

        call("iam.role.put", "name", dir, "grants", List.of(Map.of("pattern", at("secret"), "allow", List.of("read"))));
        assertThat(values(reader)).containsExactly("2");
    }

    private List<String> values(Api caller) {
        return caller.call("property.value.list", "pattern", at("**"))
                .ok()
                .json()
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
