package io.propstore.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LosslessTest {
    record Saved(JsonNode body, ObjectNode vars, Map<String, JsonNode> others) {}

    @Property(tries = 300, seed = "4")
    void everyScalarComesBackAsTheKindThatItWas(@ForAll("trees") JsonNode tree) {
        ObjectNode vars = Json.MAPPER.createObjectNode().set("x", tree);
        Saved restored = Lossless.read(Lossless.write(new Saved(tree, vars, Map.of("y", tree))), Saved.class);
        for (JsonNode copy : List.of(
                restored.body(), restored.vars().get("x"), restored.others().get("y"))) {
            assertThat(copy).isEqualTo(tree);
            assertThat(kinds(copy)).isEqualTo(kinds(tree));
        }
    }

    @Example
    void plainJsonIsReadAsItIs() {
        Saved read =
                Lossless.read("{\"body\": null, \"vars\": {\"a\": \"42\"}, \"others\": {\"b\": null}}", Saved.class);
        assertThat(read.body().isNull()).isTrue();
        assertThat(read.others().get("b").isNull()).isTrue();
        assertThat(read.vars().get("a")).isExactlyInstanceOf(TextNode.class).hasToString("\"42\"");
    }

    @Provide
    Arbitrary<JsonNode> trees() {
        Arbitrary<JsonNode> scalars = Arbitraries.of(
                new JsonString("42"),
                TextNode.valueOf("42"),
                new JsonString("\uD83D"),
                IntNode.valueOf(4),
                Json.decimal(new BigDecimal("4")),
                Json.decimal(new BigDecimal("3E-8")),
                NullNode.getInstance());
        return Arbitraries.recursive(
                () -> scalars,
                parts -> Arbitraries.oneOf(
                        scalars,
                        parts.list()
                                .ofMaxSize(3)
                                .map(items -> Json.MAPPER.createArrayNode().addAll(items)),
                        Arbitraries.maps(Arbitraries.of("a", "tree", "$markedScalars"), parts)
                                .ofMaxSize(3)
                                .map(fields -> Json.MAPPER.createObjectNode().<JsonNode>setAll(fields))),
                3);
    }

    private static List<String> kinds(JsonNode node) {
        return node.isContainerNode()
                ? node.valueStream().flatMap(part -> kinds(part).stream()).toList()
                : List.of(node.getClass().getSimpleName());
    }
}
