package io.propstore.command.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.ApiTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class SearchEscapesTest extends ApiTest {
    @ParameterizedTest
    @ValueSource(strings = {"TROMSØ", "\"city\": \"Tromsø", "a/b", "say \"hé\"", "one\ntwo", "😀"})
    void aJsonValueContainsWhatItsEscapesStandFor(String text) {
        String document = """
                {"city": "Troms\\u00F8", "x": ["a\\/b", "say \\"h\\u00e9\\"", "one\\ntwo", "\\ud83d\\ude00", "\\u0000"]}""";
        put("json", document, "type", JSON);
        put("text", document);
        put("backslash", "\"Troms\\\\u00f8\"", "type", JSON);

        assertThat(call("property.search", "pathFilter", at("*"), "valueFilter", text)
                        .findValuesAsText("path"))
                .containsExactly(MAIN + at("json"));
    }
}
