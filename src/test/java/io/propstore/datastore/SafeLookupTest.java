package io.propstore.datastore;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.ApiTest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class SafeLookupTest extends ApiTest {
    @ParameterizedTest
    @ValueSource(strings = {"'c', null", "'c', 'id'", "'c', 1", "null, {id: 1}", "{1}, {id: 1}", "'c'"})
    void aWrongArgumentGivesNullOnlyToTheSafeFunctions(String arguments) {
        assertThat(lookUp("safeRetrieve", arguments).ok().json().isNull()).isTrue();
        assertThat(lookUp("safeRetrieveAll", arguments).ok().json().isNull()).isTrue();
        lookUp("retrieve", arguments).refused(422, "pipeline_failed");
    }

    private Reply lookUp(String function, String arguments) {
        return attempt("""
                caches: {c: {data: [{id: 1}]}}
                pipeline:
                  - body.set: "${cache.%s(%s)}"
                """.formatted(function, arguments));
    }
}
