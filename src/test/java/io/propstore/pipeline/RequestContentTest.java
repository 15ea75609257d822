package io.propstore.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.pipeline.MockService.Received;
import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An outside call encodes its body as its {@code Content-Type} says. */
@QuarkusTest
class RequestContentTest extends ApiTest {
    private MockService mock;

    @BeforeEach
    void startMock() {
        mock = MockService.allowed(0);
    }

    @AfterEach
    void stopMock() {
        mock.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            application/x-www-form-urlencoded                     | {a b: 'x&y=é', n: [1, 2], none: null} | a+b=x%26y%3D%C3%A9&n=1&n=2
            Application/X-WWW-Form-Urlencoded; charset=ISO-8859-1 | {a: é}                                | a=%E9
            application/x-www-form-urlencoded                     | a=1&b=2                               | a=1&b=2
            application/vnd.api+json                              | {a: 1}                                | {"a":1}
            application/json                                      | '{"a": 1}'                            | {"a": 1}
            application/json                                      | "${@json.load('\\"42\\"')}"           | "42"
            text/plain                                            | "${@json.load('\\"42\\"')}"           | 42
            """)
    void theBodyFollowsItsType(String type, String body, String sent) {
        post(type, body).ok();
        Received request = mock.received().getFirst();
        assertThat(request.header("Content-Type")).isEqualTo(type);
        assertThat(request.body()).isEqualTo(sent);
    }

    @Test
    void aMapIsSentAsTheFieldsOfAMultipartForm() {
        post("multipart/form-data", "{'a\"b': é, n: 1}").ok();
        Received request = mock.received().getFirst();
        String boundary = request.header("Content-Type").substring("multipart/form-data; boundary=".length());
        assertThat(request.body()).isEqualTo("""
                --B
                Content-Disposition: form-data; name="a%22b"

                é
                --B
                Content-Disposition: form-data; name="n"

                1
                --B--
                """.replace("\n", "\r\n").replace("--B", "--" + boundary));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            application/x-www-form-urlencoded | {a: {b: 1}} | 'a' cannot hold a map
            application/x-www-form-urlencoded | [1]         | must be a map or text
            text/plain; charset=ISO-8859-1    | €           | lacks
            text/plain; charset=klingon       | a           | 'klingon' is not known
            """)
    void aBodyThatItsTypeCannotHoldIsNotSent(String type, String body, String naming) {
        post(type, body).refused(400, "invalid_parameter", naming);
        assertThat(mock.received()).isEmpty();
    }

    private Reply post(String type, String body) {
        return attempt("""
                - http.post:
                    url: %s
                    headers: {content-type: "%s"}
                    body: %s
                """.formatted(mock.url(), type, body));
    }
}
