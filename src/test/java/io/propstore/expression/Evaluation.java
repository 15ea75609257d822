package io.propstore.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Caller;
import io.propstore.event.Trace;
import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.Actor;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Evaluates templates with the default limits and no store. */
final class Evaluation {
    static final Budget.Limits LIMITS = new Budget.Limits(32 << 20, 64 << 20, 96 << 20, 200);

    static final JsonNode BODY = Json.parse("""
            {"name": "Ada", "none": null, "price": 19.90, "big": 123456789012345678901234567890, "code": "${1 + 1}",
             "huge": 1e999999999, "first name": "A", "tags": ["a", "b", "a"],
             "items": [{"n": "tea", "v": 1}, {"n": "milk", "v": 2.0}, {"n": "salt", "vars": {"least": 0}}]}
            """);

    private Evaluation() {}

    static Scope scope(Duration time) {
        Actor actor = new Actor(Caller.administrator("ada", "main"), Trace.start(), null);
        return new Scope(actor, new Budget(LIMITS, new AtomicLong(), time), null)
                .with("body", BODY)
                .with("vars", Json.parse("{\"least\": 2, \"key\": \"name\"}"));
    }

    static Scope scope() {
        return scope(Duration.ofMinutes(1));
    }

    static JsonNode evaluate(String expression) {
        return Template.parse("${" + expression + "}").evaluate(scope());
    }

    static void assertRefused(Runnable action, ErrorCode code, String naming) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem ->
                                assertThat(problem.code()).as(problem.detail()).isEqualTo(code))
                .hasMessageContaining(naming);
    }
}
