package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.spel.SpelNode;

/** Text with expressions in {@code ${…}} or {@code #{…}}. It is immutable, and safe to share between threads. */
public final class Template {
    private record Expression(String source, Term term) {}

    private final String source;
    private final List<String> texts;
    private final List<Expression> expressions = new ArrayList<>();
    private final boolean insertsNull;
    private final boolean readsStore;
    private final @Nullable List<String> fieldPath;

    private Template(String source, Scanner.Parts parts, boolean insertsNull) {
        this.insertsNull = insertsNull;
        this.source = source;
        this.texts = parts.texts();
        Translator translator = new Translator();
        Optional<List<String>> path = Optional.empty();
        for (String expression : parts.expressions()) {
            try {
                SpelNode tree = Syntax.parse(expression);
                expressions.add(new Expression(expression, translator.term(tree)));
                path = Syntax.fieldPath(tree);
            } catch (Problem | IllegalArgumentException e) {
                throw ErrorCode.INVALID_PIPELINE.problem(
                        "The expression " + Problem.quote(expression) + " is not valid. " + e.getMessage());
            }
        }
        this.readsStore = translator.readsStore();
        this.fieldPath = isSingleExpression() ? path.orElse(null) : null;
    }

    /** Fails as {@code invalid_pipeline}. */
    public static Template parse(String text) {
        return new Template(text, Scanner.scan(text), true);
    }

    /** Parses a path, pattern or URL. It fails rather than insert null, which would address something else. */
    public static Template parseAddress(String text) {
        return new Template(text, Scanner.scan(text), false);
    }

    /** Whether it has no expression. Its value may still differ from its source, by an escape. */
    public boolean isLiteral() {
        return expressions.isEmpty();
    }

    /** The value of a literal template. */
    public String literal() {
        return texts.get(0);
    }

    /** Whether it is one expression and nothing else, so that its value keeps its type. */
    public boolean isSingleExpression() {
        return expressions.size() == 1 && texts.get(0).isEmpty() && texts.get(1).isEmpty();
    }

    /** Whether it calls a helper of {@code @property}. */
    public boolean readsStore() {
        return readsStore;
    }

    /** The place that it names, if that is all it does: {@code [vars, x]} for {@code ${vars.x}} or {@code ${vars['x']}}. */
    public Optional<List<String>> fieldPath() {
        return Optional.ofNullable(fieldPath);
    }

    public JsonNode evaluate(Scope scope) {
        return evaluate(scope, UnaryOperator.identity());
    }

    /**
     * Fails as {@code pipeline_failed}, or with the store's own refusal. The result may share nodes with the scope.
     *
     * @param onInsert sees each result that goes into longer text, and gives what is inserted or refuses it by throwing
     */
    public JsonNode evaluate(Scope scope, UnaryOperator<String> onInsert) {
        if (isLiteral()) {
            return TextNode.valueOf(literal());
        }
        return scope.budget()
                .evaluate(() -> isSingleExpression() ? value(expressions.get(0), scope) : text(scope, onInsert));
    }

    private JsonNode text(Scope scope, UnaryOperator<String> onInsert) {
        TextBuilder text = new TextBuilder(scope.budget()).add(texts.get(0));
        for (int index = 0; index < expressions.size(); index++) {
            Expression expression = expressions.get(index);
            String result =
                    scope.budget().temporarily(() -> TextBuilder.textOf(insert(expression, scope), scope.budget()));
            text.add(onInsert.apply(result)).add(texts.get(index + 1));
        }
        return text.build();
    }

    private JsonNode insert(Expression expression, Scope scope) {
        JsonNode value = value(expression, scope);
        if (value.isNull() && !insertsNull) {
            throw Values.failure("The expression " + Problem.quote(expression.source())
                    + " gave null, which cannot be part of a path or URL. A missing field is null: check its name, or"
                    + " give it a default as in (body.id ?: 'none').");
        }
        return value;
    }

    private static JsonNode value(Expression expression, Scope scope) {
        try {
            return expression.term().evaluate(scope);
        } catch (Problem e) {
            throw e.code() == ErrorCode.PIPELINE_FAILED ? failure(expression, e) : e;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw failure(expression, e);
        }
    }

    private static Problem failure(Expression expression, RuntimeException cause) {
        return Values.failure(
                "The expression " + Problem.quote(expression.source()) + " failed. " + cause.getMessage());
    }

    /** The source. */
    @Override
    public String toString() {
        return source;
    }
}
