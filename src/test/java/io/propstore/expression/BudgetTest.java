package io.propstore.expression;

import static io.propstore.expression.Evaluation.assertRefused;
import static io.propstore.expression.Evaluation.evaluate;
import static io.propstore.expression.Evaluation.scope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BudgetTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "'a' * 1000000000",
                "'a' * 100000000000000",
                "9 ^ 999999999",
                "(9 ^ 900) ^ 900",
                "('a' * 10000).replace('a', 'b' * 10000)",
                "('a' * 100000).replaceAll('a+', '$0' * 1000)",
                "('a' * 4000000).split('')",
                "@json.load('[' + '{},' * 1000000 + '{}]')",
                "@json.load('[' * 100000)",
                "@json.stringify(@json.load('\"\\u0001\"').repeat(9000000))",
                "('a' * 3000).split('').![('a' * 3000).split('')]",
                "('a' * 100).split('').![#this * 1000000]",
                "@calc.sum('a' * 9000000, 'b' * 9000000, 'c' * 9000000, 'd' * 9000000)"
            })
    void whatIsTooLargeIsRefused(String expression) {
        assertThatThrownBy(() -> evaluate(expression))
                .isInstanceOf(Problem.class)
                .hasMessageFindingMatch("too large|memory|nested deeper");
    }

    @ParameterizedTest
    @ValueSource(strings = {"${x + x}", "${x}${x}", "${{x, x}}", "${{a: x, b: x}}", "${{x}}", "${{a: x}}"})
    void aValueThatFeedsItselfIsStopped(String text) {
        Template template = Template.parse(text);
        Scope scope = scope();
        Runnable loop = () -> Stream.<JsonNode>iterate(
                        TextNode.valueOf("a"), value -> template.evaluate(scope.with("x", value)))
                .limit(300)
                .forEach(value -> {});
        assertRefused(loop, ErrorCode.PIPELINE_FAILED, "A value is ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x.?[x.?[x.?[x.?[false].empty].empty].empty]",
                "('a' * 8000000).contains('a' * 4000000 + 'b')",
                "'a' * 8000000 matches '(.*a){500}b'"
            })
    void whatIsTooSlowEndsAtTheDeadline(String expression) {
        Scope scope = scope(Duration.ofMillis(200)).with("x", evaluate("('a' * 1000).split('')"));
        assertRefused(
                () -> Template.parse("${" + expression + "}").evaluate(scope),
                ErrorCode.PIPELINE_FAILED,
                "time limit of 0.2 s");
    }

    @Test
    void whatBacktracksOrCopiesInJavaIsLinearHere() {
        assertThat(evaluate("'a' * 5000 + '!' matches '(a+)+(a|aa)+'").booleanValue())
                .isFalse();
        assertThat(evaluate("('ß' * 2000000).toUpperCase() == 'SS' * 2000000").booleanValue())
                .isTrue();
        assertThat(evaluate("('ΟΔΟΣ 𐐀' * 1000).toLowerCase() == 'οδος 𐐨' * 1000")
                        .booleanValue())
                .isTrue();
    }

    @Test
    void garbageDoesNotCountAgainstTheRun() {
        assertThat(evaluate("('a' * 50).split('').![(#this * 1000000).length()].?[('a' * #this).length() > 0]"))
                .hasSize(50);
    }

    @Test
    void runsShareTheMemoryAndGiveItBack() {
        AtomicLong shared = new AtomicLong();
        Supplier<Budget> budgets = () -> new Budget(Evaluation.LIMITS, shared, Duration.ofMinutes(1));
        try (Budget first = budgets.get();
                Budget second = budgets.get();
                Budget small = budgets.get()) {
            first.retain(64 << 20);
            assertRefused(() -> first.retain(1), ErrorCode.PIPELINE_FAILED, "run-memory");
            second.retain(32 << 20);
            assertRefused(() -> second.retain(1 << 20), ErrorCode.OVERLOADED, "Other runs");
            small.retain(100_000);
            first.retain(-(1 << 20));
            second.retain(1 << 20);
        }
        assertThat(shared).hasValue(0);
    }
}
