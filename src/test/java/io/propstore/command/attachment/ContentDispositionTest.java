package io.propstore.command.attachment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentDispositionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            filename="q\\"r.txt"                                   | q"r.txt
            filename="q%22r.txt"                                   | q"r.txt
            filename="a\\b; name=x.txt"                            | a\\b; name=x.txt
            filename="ends\\"                                      | ends\\
            FileName = plain.txt                                   | plain.txt
            filename="=?utf-8?B?w6Q=?="; filename*=UTF-8''%C3%A4+1 | ä+1
            filename*=iso-8859-1'de'%E4; filename="a"              | ä
            """)
    void aFileNameIsReadAsItsSenderMeantIt(String parameters, String fileName) {
        assertThat(ContentDisposition.parse("form-data; name=\"file\"; " + parameters))
                .isEqualTo(new ContentDisposition("file", fileName));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.txt", "UTF-8''%E4", "UTF-8''%", "nonsense''a"})
    void anExtendedNameThatCannotBeDecodedIsRefused(String value) {
        assertThatThrownBy(() -> ContentDisposition.parse("form-data; filename*=" + value))
                .hasMessageContaining("filename*");
    }

    @Property(seed = "1", tries = 300)
    void anyEscapedNameIsReadBack(
            @ForAll @Chars({'a', '"', '\\', ';', '=', ' ', 'ä'}) @StringLength(max = 12) String name) {
        String escaped = name.replace("\\", "\\\\").replace("\"", "\\\"");
        assertThat(ContentDisposition.parse("form-data; filename=\"" + escaped + "\"; name=file"))
                .isEqualTo(new ContentDisposition("file", name));
    }
}
