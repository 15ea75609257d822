package io.propstore.property;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propstore.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTypeTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "application/yaml;type=pipeline",
                "Application/YAML ;  Type=Pipeline",
                "application/yaml; type=\"pipeline\";"
            })
    void letterCaseAndSpacesDoNotMatter(String text) {
        assertThat(ValueType.parse(text)).isEqualTo(ValueType.PIPELINE);
        assertThat(ValueType.parse(text).isPipeline()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "json", "text/", "*/*", "text/plain\r\nX-Injected: 1", "text/plain; name=é"})
    void whatIsNoMediaTypeIsRefused(String text) {
        assertThatThrownBy(() -> ValueType.parse(text)).isInstanceOf(Problem.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json                         | application/json; charset=UTF-8     | true
            text/csv; charset=iso-8859-1             | text/csv                            | true
            application/yaml; type=pipeline          | text/yaml; charset=utf-8            | true
            application/json; type=schema            | application/json                    | true
            application/json                         | application/json; type=schema       | false
            application/yaml; type=pipeline          | application/yaml; type=other        | false
            application/json; type=schema; v=1       | application/json                    | false
            a/b; charset=utf-16; encoding=base64     | a/b; encoding=base64                | false
            """)
    void aStoredTypeCoversWhatAClientCallsIt(String stored, String sent, boolean covered) {
        assertThat(ValueType.parse(stored).covers(ValueType.parse(sent))).isEqualTo(covered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json                     | application/json
            text/html                            | text/html; charset=utf-8
            text/html;charset=UTF-8              | text/html;charset=UTF-8
            application/xml; charset=ISO-8859-1  | application/xml; charset=utf-8
            a/b; charset=utf-16; encoding=base64 | a/b; charset=utf-16
            """)
    void textIsLabelledAsTheUtf8ThatItIsServedIn(String stored, String served) {
        assertThat(ValueType.parse(stored).served()).isEqualTo(served);
    }

    @Test
    void encodedJsonIsNotJson() {
        assertThat(ValueType.parse("application/ld+json").isJson()).isTrue();
        assertThat(ValueType.JSON.encoded().isJson()).isFalse();
        assertThat(ValueType.JSON.encoded().decoded()).isEqualTo(ValueType.JSON);
    }
}
