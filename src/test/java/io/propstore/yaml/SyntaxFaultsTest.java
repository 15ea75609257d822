package io.propstore.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case replaces one line of a valid pipeline, and expects the refusal to name that line. */
class SyntaxFaultsTest {
    private static final YamlReader.Limits LIMITS = new YamlReader.Limits(20, 1000, 10_000);

    private static final List<String> VALID = """
            pipeline:
              - log:
                  message: Hello
                  level: info
              - property.put:
                  path: a/${body.id}
                  value: |
                    Dear
                    ${body.name}
              - log: {message: Bye}
              - assert:
                  true: "${body != null}"
                  message: none
              - log: done
            """.lines().toList();

    @ParameterizedTest(name = "line {0}: {1}")
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            3  => `      message: 'Hello`                => quote that opens on this line
            3  => `      message: "Hello`                => quote that opens on this line
            13 => `      message: "none`                 => quote that opens on this line
            10 => `  - log: {message: "Bye}`             => quote that opens on this line
            10 => `  - log: {message: Bye`               => bracket that opens on this line
            14 => `  - log: [done`                       => bracket that opens on this line
            4  => `     level: ${vars.level}`            => Indent this line
            4  => `       level: ${vars.level}`          => Indent this line
            4  => `  level: ${vars.level}`               => Indent this line
            4  => `level: ${vars.level}`                 => Indent this line
            6  => `     path: a/${body.id}`              => Indent this line
            9  => `      ${body.name}`                   => indent the lines of a text deeper
            9  => `       ${body.name}`                  => Indent this line
            2  => `  - log`                              => Put ': ' after the key
            3  => `      message:Hello`                  => Put ': ' after the key
            4  => `      level info`                     => Put ': ' after a key
            3  => `      message: ${a ? b : c}`          => Put a value in quotes if its expression
            10 => `  - log: {message: ${body}}`          => Put a value in quotes if its expression
            3  => `      message: "${body["a"]}"`        => quotes of its own
            3  => `      message: Note: tea`             => Put the whole value in quotes
            3  => `      message: "${body matches '\\d'}"` => for a backslash
            4  => `      // level: info is the default: ok` => Start a comment with '#'
            10 => `  // Says goodbye`                    => Start a comment with '#'
            4  => `\tlevel: info`                        => spaces instead of tabs
            """)
    void aMistakeIsReportedAtItsLineWithItsCure(int line, String faulty, String cure) {
        List<String> lines = new ArrayList<>(VALID);
        lines.set(line - 1, faulty);
        for (String end : List.of("\n", "\r\n")) {
            assertThatThrownBy(() -> YamlReader.read(String.join(end, lines) + end, LIMITS))
                    .hasMessageContaining(cure)
                    .isInstanceOfSatisfying(
                            Fault.class,
                            fault -> assertThat(fault.line()).as(fault.detail()).isEqualTo(line));
        }
    }
}
