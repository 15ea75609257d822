package io.propstore.command.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random commands on a few paths, compared with maps: in the present, at every past revision and in history. */
@QuarkusTest
class ModelTest extends ApiTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    private record Entry(String uuid, String value, long revision) {
        Entry at(long other) {
            return new Entry(uuid, value, other);
        }
    }

    private final Map<String, Entry> live = new TreeMap<>();
    private final Map<String, Deque<Entry>> trash = new HashMap<>();
    private final NavigableMap<Long, Map<String, Entry>> past = new TreeMap<>();
    private final Map<String, List<Long>> histories = new HashMap<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theStoreAgreesWithTheModel(long seed) {
        Random random = new Random(seed);
        for (int step = 0; step < 80; step++) {
            String name = NAMES.get(random.nextInt(NAMES.size()));
            switch (random.nextInt(7)) {
                case 0, 1 -> write(name, step + (random.nextBoolean() ? "" : "x".repeat(3000)));
                case 2, 3 -> move(name, NAMES.get(random.nextInt(NAMES.size())));
                case 4 -> delete(name, random.nextInt(3) > 0);
                default -> restore(name);
            }
            assertThat(call("property.list", "pattern", at("*")).valueStream().map(ModelTest::entry))
                    .containsExactlyElementsOf(live.values());
        }
        past.forEach((revision, state) -> NAMES.forEach(name -> {
            Reply reply = api.call("property.get", "path", at(name), "revision", revision);
            assertThat(reply.status() == 404 ? null : entry(reply.ok().json()))
                    .as("%s at %s", name, revision)
                    .isEqualTo(state.get(name));
        }));
        histories.forEach((uuid, revisions) -> assertThat(call("property.history", "uuid", uuid)
                        .valueStream()
                        .map(event -> event.get("revision").asLong()))
                .containsExactlyElementsOf(revisions));
    }

    @Test
    void aRollbackFollowsAMoveAndRecreatesWhatWasDeleted() {
        long first =
                put("a", Map.of("n", 1), "tags", "team:blue").get("revision").asLong();
        put("a", "text", "type", "text/plain");
        call("property.move", "path", at("a"), "to", at("b"));
        long back = call("property.rollback", "path", at("b"), "revision", first)
                .get("revision")
                .asLong();
        assertThat(get("b").get("type").asText()).isEqualTo(JSON);
        call("property.delete", "path", at("b"));
        assertThat(call("property.history", "path", at("b"), "limit", 2)).hasSize(2);
        assertThat(call("property.rollback", "path", at("b"), "revision", back)
                        .get("result")
                        .asText())
                .isEqualTo("create");
        assertThat(value("b")).isEqualTo("{\"n\":1}");
        assertThat(call("property.tag.list", "path", at("b")).get("team").asText())
                .isEqualTo("blue");
        api.call("property.rollback", "path", at("b"), "revision", back + 1_000_000)
                .refused(400, "invalid_parameter", "only at");
    }

    @Test
    void aDeletedPropertyGoesBackToBeforeItsMove() {
        JsonNode first = put("a", "old").get("revision");
        put("a", "new");
        call("property.move", "path", at("a"), "to", at("b"));
        call("property.delete", "path", at("b"));
        call("property.rollback", "path", at("b"), "revision", first);
        assertThat(value("b")).isEqualTo("old");
    }

    private void write(String name, String value) {
        JsonNode written = put(name, value);
        String uuid = live.containsKey(name)
                ? live.get(name).uuid()
                : written.get("uuid").asText();
        place(name, new Entry(uuid, value, 0));
    }

    private void move(String name, String to) {
        int expected = !live.containsKey(name) ? 404 : live.containsKey(to) ? 409 : 200;
        assertThat(api.call("property.move", "path", at(name), "to", at(to)).status())
                .isEqualTo(expected);
        if (expected == 200) {
            place(to, live.remove(name));
        }
    }

    private void delete(String name, boolean toTrash) {
        Entry gone = live.remove(name);
        assertThat(call("property.delete", "path", at(name), "trashBin", toTrash)
                        .get("deleted")
                        .asInt())
                .isEqualTo(gone == null ? 0 : 1);
        if (gone != null) {
            committed(gone, latestRevision());
            if (toTrash) {
                trash.computeIfAbsent(name, key -> new ArrayDeque<>()).push(gone);
            }
        }
    }

    private void restore(String name) {
        Deque<Entry> trashed = trash.getOrDefault(name, new ArrayDeque<>());
        int expected = trashed.isEmpty() ? 404 : live.containsKey(name) ? 409 : 200;
        assertThat(api.call("property.restore", "path", at(name)).status()).isEqualTo(expected);
        if (expected == 200) {
            place(name, trashed.pop());
        }
    }

    private void place(String name, Entry entry) {
        long revision = latestRevision();
        live.put(name, entry.at(revision));
        committed(entry, revision);
    }

    private void committed(Entry entry, long revision) {
        past.put(revision, Map.copyOf(live));
        histories.computeIfAbsent(entry.uuid(), uuid -> new ArrayList<>()).add(0, revision);
    }

    private long latestRevision() {
        JsonNode news = call("event.list", "pattern", at("*"), "after", past.isEmpty() ? 0 : past.lastKey());
        assertThat(news).hasSize(1);
        return news.get(0).get("revision").asLong();
    }

    private static Entry entry(JsonNode envelope) {
        return new Entry(
                envelope.get("uuid").asText(),
                envelope.get("value").asText(),
                envelope.get("revision").asLong());
    }
}
