package io.propstore.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.json.Json;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class YamlReaderTest {
    private static final YamlReader.Limits LIMITS = new YamlReader.Limits(5, 1000, 10_000);

    @Property(tries = 5000, seed = "4")
    void anyTextIsReadOrRefusedAtOneOfItsLines(@ForAll("scraps") String text) {
        try {
            assertThat(YamlReader.read(text, LIMITS).root().data()).isNotNull();
        } catch (Fault fault) {
            assertThat(fault.line()).isBetween(1, (int) (text + "x").lines().count());
        }
    }

    @Property(tries = 300, seed = "4")
    void jsonReadsAsItDoesAsJson(@ForAll("data") Map<String, List<String>> data) {
        String json = Json.write(data);
        assertThat(YamlReader.read(json, new YamlReader.Limits(5, 1_000_000, 10_000_000))
                        .root()
                        .data())
                .isEqualTo(Json.parse(json));
    }

    @Example
    void anAliasCountsWithItsWholeDepth() {
        assertThat(YamlReader.read("[&a [[1]], [[*a]]]", LIMITS).parts()).isEqualTo(9);
        assertThatThrownBy(() -> YamlReader.read("[&a [[1]], &b [*a], [[*b]]]", LIMITS))
                .hasMessageContaining("nested deeper");
    }

    @Example
    void tabsInsideScalarsStay() {
        assertThat(YamlReader.read("\uD83D\uDE00:\t\"a\tb\"\t\nc: |\t\n  \td\te\t\n", LIMITS)
                        .root()
                        .data())
                .hasToString("{\"\uD83D\uDE00\":\"a\\tb\",\"c\":\"\\td\\te\\t\\n\"}");
    }

    @Provide
    Arbitrary<Map<String, List<String>>> data() {
        Arbitrary<String> text = Arbitraries.oneOf(
                        Arbitraries.strings(), Arbitraries.strings().withCharRange('\0', '\u00FF'))
                .map(any -> any.substring(0, Math.min(20, any.length())));
        return Arbitraries.maps(text, text.list().ofMaxSize(3)).ofMaxSize(3);
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        "a",
                        "1",
                        ": ",
                        ":",
                        "- ",
                        "? ",
                        "\n",
                        "\r\n",
                        "  ",
                        "\t",
                        "[",
                        "]",
                        "{",
                        "}",
                        ",",
                        "&a ",
                        "*a",
                        "<<: ",
                        "!",
                        "!!str ",
                        "!%",
                        "|",
                        ">9",
                        "\"",
                        "'",
                        "\\",
                        "\\U",
                        "FFFFFFFF",
                        "#",
                        "#{",
                        "---",
                        "...",
                        "%YAML 1.",
                        "%TAG ",
                        "\0",
                        "\uFEFF",
                        "\uD83D",
                        "\uD83D\uDE00",
                        "1e9")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }
}
