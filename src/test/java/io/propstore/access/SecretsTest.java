package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Inject;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class SecretsTest extends AccessTest {
    private static final String VALUE = "Bearer hunter2";

    @Inject
    Secrets secrets;

    @Inject
    Pool pool;

    @Test
    void aSecretGoesToItsOwnHostAlone() {
        call("secret.put", "name", dir, "value", "\uFEFF" + VALUE + "\r\n", "host", "API.example.test:8443");

        assertThat(header("main", "api.EXAMPLE.test", 8443))
                .isEqualTo(new Secrets.Header("Authorization", VALUE, true));
        assertThatThrownBy(() -> header("main", "api.example.test", 443)).hasMessageContaining("is not for");
        assertThatThrownBy(() -> header("main", "x.api.example.test", 8443)).hasMessageContaining("is not for");
        assertThatThrownBy(() -> header(newNamespace(), "api.example.test", 8443))
                .hasMessageContaining("no secret");

        call("secret.put", "name", dir, "value", "key", "host", "[::1]", "header", "X-Key");
        assertThat(header("main", "::1", 1234)).isEqualTo(new Secrets.Header("X-Key", "key", false));

        call("secret.delete", "name", dir);
        assertThatThrownBy(() -> header("main", "::1", 1234)).hasMessageContaining("no secret");
    }

    @Test
    void aValueShowsInNoAnswerAndNotInTheDatabase() {
        String answers = call("secret.put", "name", dir, "value", VALUE, "host", "a.test")
                        .toString()
                + call("secret.list")
                + api.call("secret.put", "name", dir, "value", VALUE + "\nX: y", "host", "a.test")
                        .refused(400, "invalid_value");
        String sealed = pool.query("SELECT sealed FROM secret WHERE name = '" + dir + "'")
                .executeAndAwait()
                .iterator()
                .next()
                .getString(0);

        assertThat(answers).contains(dir).doesNotContain("hunter2");
        assertThat(new String(Base64.getDecoder().decode(sealed), UTF_8)).doesNotContain("hunter2");
    }

    @Test
    void aSecretWhoseHostWasChangedInTheDatabaseStaysShut() {
        call("secret.put", "name", dir, "value", VALUE, "host", "a.test");
        pool.query("UPDATE secret SET host = 'b.test' WHERE name = '" + dir + "'")
                .executeAndAwait();

        assertThatThrownBy(() -> header("main", "b.test", 443)).hasMessageContaining("does not open");
    }

    @ParameterizedTest
    @CsvSource({"a.test", "a.test:443", "https://a.test", "127.0.0.1.a.test"})
    void aSecretDoesNotGoOverPlainHttp(String host) {
        call("secret.put", "name", dir, "value", VALUE, "host", host);
        Secrets.Header header = header("main", host.replaceAll("https://|:443", ""), 443);

        assertThatCode(() -> header.requireTransport(true)).doesNotThrowAnyException();
        assertThatThrownBy(() -> header.requireTransport(false)).hasMessageContaining("https only");
    }

    @Test
    void aHostWrittenWithHttpAllowsPlainHttp() {
        call("secret.put", "name", dir, "value", VALUE, "host", "HTTP://billing:8080");

        assertThat(header("main", "billing", 8080).needsTls()).isFalse();
        assertThatThrownBy(() -> header("main", "billing", 80)).hasMessageContaining("is not for");
    }

    @Test
    void theCredentialIsMaskedInEverySpelling() {
        Secrets.Header header = new Secrets.Header("Authorization", "Basic YW/Rh+On==", true);

        assertThat(header.maskIn("Basic YW/Rh+On==, YW\\/Rh+On==, ?t=YW%2FRh%2BOn%3D%3D, Basic"))
                .isEqualTo("(secret), (secret), ?t=(secret), Basic");
    }

    @Test
    void anotherKeyOpensNothing() {
        String sealed = new Seal("one").close(VALUE, "here");

        assertThat(new Seal("one").open(sealed, "here")).contains(VALUE);
        assertThat(new Seal("two").open(sealed, "here")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ftp://a.test,X-Key",
        "a.test/path,X-Key",
        "*.test,X-Key",
        "a.test,Host",
        "a.test,Upgrade",
        "a.test,X Key"
    })
    void aHostOrHeaderThatCannotWorkIsRefused(String host, String header) {
        api.call("secret.put", "name", dir, "value", VALUE, "host", host, "header", header)
                .refused(400, "invalid_parameter");
    }

    private Secrets.Header header(String namespace, String host, int port) {
        return secrets.header(dir, Caller.administrator("admin", namespace), host, port)
                .await()
                .indefinitely();
    }
}
