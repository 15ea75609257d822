package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Lists;
import io.propstore.problem.Problem;
import io.propstore.regex.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.Assign;
import org.springframework.expression.spel.ast.BeanReference;
import org.springframework.expression.spel.ast.CompoundExpression;
import org.springframework.expression.spel.ast.ConstructorReference;
import org.springframework.expression.spel.ast.Elvis;
import org.springframework.expression.spel.ast.Indexer;
import org.springframework.expression.spel.ast.InlineList;
import org.springframework.expression.spel.ast.InlineMap;
import org.springframework.expression.spel.ast.Literal;
import org.springframework.expression.spel.ast.MethodReference;
import org.springframework.expression.spel.ast.OpDec;
import org.springframework.expression.spel.ast.OpInc;
import org.springframework.expression.spel.ast.Operator;
import org.springframework.expression.spel.ast.OperatorMatches;
import org.springframework.expression.spel.ast.OperatorNot;
import org.springframework.expression.spel.ast.Projection;
import org.springframework.expression.spel.ast.PropertyOrFieldReference;
import org.springframework.expression.spel.ast.Selection;
import org.springframework.expression.spel.ast.SpelNodeImpl;
import org.springframework.expression.spel.ast.StringLiteral;
import org.springframework.expression.spel.ast.Ternary;
import org.springframework.expression.spel.ast.TypeReference;
import org.springframework.expression.spel.ast.VariableReference;

/** Turns Spring's syntax trees into terms. This is the sandbox: a construct that is not handled here is refused. */
final class Translator {
    private static final int MAX_DEPTH = 200;

    /** The names that are values in every pipeline, so that what is called on them must be a method. */
    private static final Set<String> VALUES = Set.of("body", "vars", "headers", "event");

    /** One link of a chain such as {@code a.b[0].c()}. */
    @FunctionalInterface
    private interface Link {
        JsonNode follow(JsonNode value, Scope scope);
    }

    private int depth;
    private int selections;
    private boolean readsStore;

    /** Whether anything translated so far calls a helper that reads the store. */
    boolean readsStore() {
        return readsStore;
    }

    Term term(SpelNode node) {
        if (++depth > MAX_DEPTH) {
            throw Values.failure("It is nested deeper than " + MAX_DEPTH + " operations.");
        }
        Term term = node instanceof Operator operator ? operation(operator) : chain(Syntax.chain(node));
        depth--;
        return term;
    }

    private List<Term> terms(SpelNode parent) {
        return Syntax.children(parent).stream().map(this::term).toList();
    }

    private Term operation(Operator node) {
        if (node instanceof OpInc || node instanceof OpDec) {
            throw refusal(node);
        }
        if (node instanceof OperatorMatches && node.getChild(1) instanceof StringLiteral regex) {
            Regex.of(Syntax.value(regex).textValue());
        }
        List<Term> operands = terms(node);
        if (operands.size() == 2) {
            return Operators.binary(node.getOperatorName(), operands.get(0), operands.get(1), selections > 0);
        }
        JsonNode sign = IntNode.valueOf(node.getOperatorName().equals("-") ? -1 : 1);
        return scope -> Numbers.multiply(sign, operands.get(0).evaluate(scope));
    }

    private Term chain(List<SpelNode> parts) {
        Optional<Term> pair = parts.size() > 1 ? pair(parts.get(0), parts.get(1)) : Optional.empty();
        Term start = pair.orElseGet(() -> start(parts.get(0)));
        List<Link> links = parts.stream()
                .skip(pair.isPresent() ? 2 : 1)
                .map(this::guardedLink)
                .toList();
        if (links.isEmpty()) {
            return start;
        }
        return scope -> {
            JsonNode value = start.evaluate(scope);
            for (Link link : links) {
                value = link.follow(value, scope);
            }
            return value;
        };
    }

    /** The beginnings of a chain whose first part is no value: {@code @list.size()}, {@code cache.f()}, {@code #root.x}. */
    private Optional<Term> pair(SpelNode first, SpelNode second) {
        if (first instanceof BeanReference group && second instanceof MethodReference call) {
            Builtin helper = Helpers.find("@" + group.getName() + "." + call.getName(), call.getChildCount());
            readsStore |= helper.name().startsWith(PropertyHelpers.PREFIX);
            Function<Scope, Arguments> arguments = arguments(helper.name(), call);
            return Optional.of(scope -> helper.call(NullNode.getInstance(), arguments.apply(scope)));
        }
        if (first instanceof PropertyOrFieldReference name
                && second instanceof MethodReference call
                && !VALUES.contains(name.getName())
                && !call.isNullSafe()) {
            Function<Scope, Arguments> arguments = arguments(call.getName(), call);
            return Optional.of(scope -> scope.resolve(name.getName()).invoke(arguments.apply(scope)));
        }
        if (isVariable(first, "#root") && second instanceof PropertyOrFieldReference name) {
            return Optional.of(
                    scope -> scope.withoutItems().resolve(name.getName()).value(scope));
        }
        return Optional.empty();
    }

    private Term start(SpelNode node) {
        if (node instanceof Literal literal) {
            JsonNode value = Syntax.value(literal);
            return scope -> value;
        } else if (node instanceof PropertyOrFieldReference reference) {
            String name = reference.getName();
            return scope -> scope.resolve(name).value(scope);
        } else if (node instanceof MethodReference call) {
            return function(call);
        } else if (node instanceof InlineList) {
            List<Term> items = terms(node);
            return scope -> ListBuilder.of(scope.budget(), Lists.transform(items, item -> item.evaluate(scope)));
        } else if (node instanceof InlineMap) {
            return map(node);
        } else if (node instanceof OperatorNot) {
            Term operand = term(node.getChild(0));
            return scope -> BooleanNode.valueOf(!Values.truth(operand.evaluate(scope)));
        } else if (node instanceof Ternary) {
            List<Term> parts = terms(node);
            return scope -> parts.get(Values.truth(parts.get(0).evaluate(scope)) ? 1 : 2)
                    .evaluate(scope);
        } else if (node instanceof Elvis) {
            List<Term> parts = terms(node);
            return scope -> {
                JsonNode value = parts.get(0).evaluate(scope);
                return value.isNull() || "".equals(value.textValue())
                        ? parts.get(1).evaluate(scope)
                        : value;
            };
        } else if (node instanceof Operator || node instanceof CompoundExpression) {
            return term(node);
        } else if (isVariable(node, "#this")) {
            return Translator::item;
        }
        Link link = link(node);
        return scope -> link.follow(item(scope), scope);
    }

    /** {@code f(…)} is a function in scope, or else a method of the item. */
    private Term function(MethodReference call) {
        String name = call.getName();
        Function<Scope, Arguments> arguments = arguments(name, call);
        return scope -> {
            Optional<Binding> function = scope.binding(name);
            return function.isPresent()
                    ? function.get().call(arguments.apply(scope))
                    : Methods.call(
                            scope.item().orElseThrow(() -> scope.unknown("function", name)), arguments.apply(scope));
        };
    }

    private Term map(SpelNode node) {
        List<Term> keys = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (int index = 0; index < node.getChildCount(); index += 2) {
            keys.add(key(node.getChild(index)));
            values.add(term(node.getChild(index + 1)));
        }
        return scope -> {
            MapBuilder map = new MapBuilder(scope.budget());
            for (int index = 0; index < keys.size(); index++) {
                map.put(
                        TextBuilder.textOf(keys.get(index).evaluate(scope), scope.budget()),
                        values.get(index).evaluate(scope));
            }
            return map.build();
        };
    }

    /** As the key of a map, a bare word stands for itself. */
    private Term key(SpelNode node) {
        if (node instanceof PropertyOrFieldReference word) {
            JsonNode key = TextNode.valueOf(word.getName());
            return scope -> key;
        }
        return term(node);
    }

    private Link guardedLink(SpelNode node) {
        Link link = link(node);
        return ((SpelNodeImpl) node).isNullSafe()
                ? (value, scope) -> value.isNull() ? value : link.follow(value, scope)
                : link;
    }

    private Link link(SpelNode node) {
        return switch (node) {
            case PropertyOrFieldReference field -> {
                String name = field.getName();
                yield (value, scope) -> Navigation.field(value, name);
            }
            case MethodReference call -> {
                Methods.check(call.getName(), call.getChildCount());
                Function<Scope, Arguments> arguments = arguments(call.getName(), call);
                yield (value, scope) -> Methods.call(value, arguments.apply(scope));
            }
            case Indexer _ -> {
                Term index = term(node.getChild(0));
                Term key = node.getChild(0) instanceof PropertyOrFieldReference ? key(node.getChild(0)) : index;
                yield (value, scope) -> Navigation.index(value, (value.isObject() ? key : index).evaluate(scope));
            }
            case Projection _ -> {
                Term projection = term(node.getChild(0));
                yield (value, scope) -> Navigation.project(value, projection, scope);
            }
            case Selection _ -> {
                selections++;
                Term condition = term(node.getChild(0));
                selections--;
                // The tree tells the three kinds apart only in its text.
                char kind = node.toStringAST().charAt(0);
                yield kind == '?'
                        ? (value, scope) -> Navigation.select(value, condition, scope)
                        : (value, scope) -> Navigation.selectOne(value, condition, kind == '^', scope);
            }
            default -> throw refusal(node);
        };
    }

    private Function<Scope, Arguments> arguments(String function, MethodReference call) {
        List<Term> terms = terms(call);
        return scope -> new Arguments(
                function, terms.stream().map(term -> term.evaluate(scope)).toList(), scope);
    }

    private static JsonNode item(Scope scope) {
        return scope.item()
                .orElseThrow(() -> Values.failure(
                        "There is no current item outside a selection or projection. A list is written {1, 2}."));
    }

    private static boolean isVariable(SpelNode node, String name) {
        return node instanceof VariableReference && node.toStringAST().equals(name);
    }

    private static Problem refusal(SpelNode node) {
        return switch (node) {
            case TypeReference _, ConstructorReference _ ->
                Values.failure("Type references and constructors are not allowed: expressions reach only data.");
            case Assign _, Operator _ ->
                Values.failure("An expression changes nothing. Compare with ==, and set a variable with var.set.");
            case BeanReference _ -> Values.failure("A helper is called as in @date.now().");
            default -> Values.failure("After '#' only #this and #root.<name> are known. A variable is vars.<name>.");
        };
    }
}
