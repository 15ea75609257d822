package io.propstore.property.query;

import static io.propstore.testing.Api.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions and sources as people write them without looking them up. */
@QuarkusTest
class OrdinaryQueriesTest extends QueryingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            created > :past                                         | 1
            :past > created                                         | 0
            created = :exact AND created IN (:exact, 5)             | 1
            created > :exact                                        | 0
            created BETWEEN 0 AND :exact                            | 1
            created NOT BETWEEN '2020-01-01' AND now() + '1 day'    | 0
            coalesce(updated, created) > :past                      | 1
            updated IS NULL AND created > now() - interval '1 hour' | 1
            created >= current_date - 1                             | 1
            created < :past::timestamptz                            | 0
            created > '1000' AND created > 1000                     | 1
            created > extract(epoch FROM now()) * 1000 - 3600000    | 1
            HAVING max(created) > :past                             | 1
            """)
    void createdIsComparedAsATimeBesideOne(String where, int count) {
        put("a", 1);
        Instant created = Instant.ofEpochMilli(get("a").get("created").asLong());
        Map<String, String> times = Map.of(
                "past",
                "2021-03-10T00:00:00.000+01:00",
                "exact",
                created.atOffset(ZoneOffset.ofHours(2)).toString());

        assertThat(query("%%/*", "select", "count(*)", "where", where, "params", times)
                        .ok()
                        .json())
                .isEqualTo(json("[" + count + "]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "path ILIKE '%ärger'",
                "path ILIKE ANY(ARRAY['x', '%ärger'])",
                "NOT path NOT ILIKE '%ärger'",
                "path ~* 'ärger$' AND path ~ '/\\w+$'",
                "lower(path) LIKE '%ärger' AND upper(key) LIKE '%ÄRGER'",
                "lower(right(path, 5)) = value::json ->> 'name'",
                "value::json ->> 'name' ILIKE right(path, 5)",
                "regexp_like(path, 'ärger', 'i')"
            })
    void letterCaseIsFoldedBeyondAsciiInPathsToo(String where) {
        put("Ärger", Map.of("name", "ärger"));
        put("Arger", Map.of("name", "x"));

        assertThat(query("%%/*", "select", "value::json ->> 'name'", "where", where)
                        .ok()
                        .json())
                .isEqualTo(json("[\"ärger\"]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%%/* o",
                "\"%%/a\" o",
                "%%/* as o JOIN %%/* as c ON o.path = c.path",
                "%%/a as o left join %%/b as c",
                "%%/* as o %%/* as c",
                "%%/* where true"
            })
    void sqlInFromIsRefusedWithTheFormToUse(String from) {
        query(from, "select", "count(*)").refused(400, "invalid_query", "shop/order/* as o, shop/customer/* as c");
    }

    @Test
    void aPatternWithSpacesStillWorks() {
        put("how to join us/draft final", 1);

        assertThat(query("%%/how to join us/*").ok().json()).isEqualTo(json("[1]"));
        assertThat(query("\"%%/*/* final\" as f").ok().json()).isEqualTo(json("[1]"));
    }
}
