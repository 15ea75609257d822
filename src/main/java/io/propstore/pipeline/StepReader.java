package io.propstore.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.base.Ascii;
import io.propstore.access.Caller;
import io.propstore.command.Command;
import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Parameter;
import io.propstore.expression.Values;
import io.propstore.pipeline.flow.FlowCommand;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import io.propstore.yaml.Fault;
import io.propstore.yaml.Yaml;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads and checks the steps of one pipeline. */
final class StepReader {
    /** Stands in for the caller while literal arguments are checked. */
    static final Caller ANYONE = Caller.administrator(Caller.ADMIN, Caller.MAIN);

    private static final String VALUE = "value";
    private static final String EVAL_VALUE = "evalValue";

    private final Commands commands;
    private final PipelineLimits limits;
    private final OnError fallback;

    StepReader(Commands commands, PipelineLimits limits, OnError fallback) {
        this.commands = commands;
        this.limits = limits;
        this.fallback = fallback;
    }

    Step read(int number, Yaml yaml) {
        Place place = new Place(number, "", yaml.line());
        try {
            Yaml.Entry entry = entry(yaml);
            Declaration declaration = structure(entry.key(), () -> commands.declaration(entry.name()));
            place = new Place(number, entry.name(), entry.key().line());
            return step(place, declaration, entry);
        } catch (Fault fault) {
            throw StepFailure.of(fault, place.at(fault.line()), null);
        }
    }

    private static Yaml.Entry entry(Yaml yaml) {
        if (yaml instanceof Yaml.Scalar name && !name.isNull()) {
            return new Yaml.Entry(name, new Yaml.Scalar(name.line(), "", true));
        }
        if (!(yaml instanceof Yaml.Mapping mapping) || mapping.entries().isEmpty()) {
            throw yaml.fault("A step is a command with its parameters, as in '- log: {message: Hello}'.");
        }
        List<Yaml.Entry> entries = List.copyOf(mapping.entries().values());
        if (entries.size() > 1) {
            throw entries.get(1)
                    .key()
                    .fault("A step has one command, but "
                            + Problem.quote(entries.get(1).name()) + " stands beside "
                            + Problem.quote(entries.get(0).name())
                            + ". Indent a parameter deeper than its command, and start another step with '- '.");
        }
        return entries.get(0);
    }

    private Step step(Place place, Declaration declaration, Yaml.Entry entry) {
        if (declaration.declare().httpOnly()) {
            throw entry.key()
                    .fault(declaration.name() + " cannot be a step. Call it at /api/v3/command/" + declaration.name()
                            + ".");
        }
        Command<?> command = commands.command(declaration.name());
        Map<StepOption, Yaml> options = new EnumMap<>(StepOption.class);
        Map<String, Yaml> own = new LinkedHashMap<>();
        for (Yaml.Entry each : parameters(declaration, entry.value())) {
            Optional<StepOption> option = StepOption.of(declaration, command).stream()
                    .filter(any -> any.word().equals(each.name()))
                    .findFirst();
            if (option.isPresent()) {
                options.put(option.get(), each.value());
            } else {
                checkName(declaration, command, each);
                own.put(each.name(), each.value());
            }
        }
        structure(entry.key(), () -> {
            declaration.checkNames(own.keySet());
            return declaration;
        });
        Function<StepOption, Optional<Yaml>> option = name -> Optional.ofNullable(options.get(name));
        String id = option.apply(StepOption.ID).map(yaml -> yaml.text("'id'")).orElse(null);
        Step step = new Step(
                id == null ? place : new Place(place.step(), place.label() + " " + Problem.quote(id), place.line()),
                declaration,
                command,
                given(declaration, own),
                id,
                option.apply(StepOption.IF).map(StepReader::condition).orElse(null),
                option.apply(StepOption.INPUT).map(ArgumentReader::data).orElse(null),
                option.apply(StepOption.OUTPUT).map(Output::read).orElse(null),
                option.apply(StepOption.ON_ERROR)
                        .map(yaml -> OnError.read(yaml, commands, limits.runWait()))
                        .orElse(Step.roleOf(command).isMarker() ? OnError.THROW : fallback));
        checkLiterals(step, own);
        return step;
    }

    /** A lone scalar stands for the first parameter, as in {@code - log: Hello}. */
    private static Collection<Yaml.Entry> parameters(Declaration declaration, Yaml yaml) {
        List<Parameter> declared = declaration.parameters();
        if (yaml instanceof Yaml.Scalar
                && !yaml.isNull()
                && !declared.isEmpty()
                && !declaration.acceptsDynamicProperties()) {
            return List.of(
                    new Yaml.Entry(new Yaml.Scalar(yaml.line(), declared.get(0).name(), false), yaml));
        }
        return yaml.map("What follows " + declaration.name()).entries().values();
    }

    private static void checkName(Declaration declaration, Command<?> command, Yaml.Entry entry) {
        try {
            declaration.checkName(entry.name());
        } catch (Problem e) {
            List<String> options = StepOption.of(declaration, command).stream()
                    .map(StepOption::word)
                    .toList();
            String nearOption = e.detail().contains("Did you mean") ? "" : Spelling.suggestion(entry.name(), options);
            throw entry.key()
                    .fault(e.detail() + " As a step it also takes " + String.join(", ", options) + "." + nearOption);
        }
    }

    private static Map<String, Given> given(Declaration declaration, Map<String, Yaml> own) {
        boolean literalValue = declaration.parameter(EVAL_VALUE).isPresent() && !evaluatesValue(own.get(EVAL_VALUE));
        Map<String, Given> given = new LinkedHashMap<>();
        own.forEach((name, yaml) -> {
            Parameter parameter = declaration
                    .parameter(name)
                    .or(declaration::dynamicProperties)
                    .orElseThrow();
            boolean literal = literalValue && name.equals(VALUE);
            JsonNode source =
                    literal || parameter.deferred() ? ArgumentReader.source(parameter, yaml) : NullNode.getInstance();
            given.put(
                    name,
                    new Given(
                            parameter,
                            literal ? new Argument.Literal(source) : ArgumentReader.of(parameter, yaml),
                            source,
                            yaml.line()));
        });
        return Collections.unmodifiableMap(given);
    }

    private static boolean evaluatesValue(@Nullable Yaml yaml) {
        return yaml == null || yaml.isNull() || structure(yaml, () -> Values.truth(yaml.data()));
    }

    private static Argument condition(Yaml yaml) {
        Argument condition = ArgumentReader.data(yaml);
        if (condition instanceof Argument.Literal literal
                && !Set.of("true", "false")
                        .contains(Ascii.toLowerCase(literal.value().asText()))) {
            throw yaml.fault("A condition must be true, false or an expression. Put an expression inside ${...}.");
        }
        return condition;
    }

    /** A command's own refusal keeps its code. */
    private void checkLiterals(Step step, Map<String, Yaml> own) {
        Map<String, JsonNode> known = step.known();
        boolean flow = step.command() instanceof FlowCommand;
        known.forEach((name, value) -> {
            Parameter parameter = requireNonNull(step.given().get(name)).parameter();
            Yaml yaml = requireNonNull(own.get(name));
            if (flow && parameter.name().equals("true")) {
                condition(yaml);
            } else if (!value.isNull()) {
                check(flow, yaml, () -> parameter.convert(value, ANYONE.namespace()));
            }
        });
        if (known.size() == own.size()) {
            try {
                commands.bind(step.declaration(), known, ANYONE);
            } catch (Problem e) {
                throw StepFailure.of(flow ? ErrorCode.INVALID_PIPELINE.problem(e.detail()) : e, step.placeOf(e), null);
            }
        }
    }

    private static void check(boolean flow, Yaml yaml, Supplier<?> check) {
        if (flow) {
            structure(yaml, check);
        } else {
            yaml.checked(check);
        }
    }

    /** Runs a check whose refusal is {@code invalid_pipeline}. */
    static <T> T structure(Yaml yaml, Supplier<T> check) {
        try {
            return check.get();
        } catch (Problem e) {
            throw yaml.fault(e.detail());
        }
    }
}
