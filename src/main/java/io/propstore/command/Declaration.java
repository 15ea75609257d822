package io.propstore.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's {@link Declare} and parameters, read once, and the binding of arguments to them. */
public final class Declaration {
    private final Declare declare;
    private final List<Parameter> parameters;
    private final Map<String, Parameter> byName = new LinkedHashMap<>();
    private final boolean takesJson;
    private final Constructor<? extends Record> constructor;

    /** Reads the annotations of a class that has {@link Declare}. */
    public Declaration(Class<?> declared) {
        declare = requireNonNull(declared.getAnnotation(Declare.class), declared::getName);
        RecordComponent[] components = declare.parameters().getRecordComponents();
        parameters = Stream.of(components).map(Parameter::of).toList();
        takesJson = parameters.stream().anyMatch(parameter -> parameter.type() == ParameterType.JSON);
        for (Parameter parameter : parameters) {
            if (parameter.type() != ParameterType.DYNAMIC) {
                byName.put(parameter.name(), parameter);
                parameter.aliases().forEach(alias -> byName.put(alias, parameter));
            }
        }
        try {
            constructor = declare.parameters()
                    .getDeclaredConstructor(
                            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        constructor.setAccessible(true);
    }

    public String name() {
        return declare.name();
    }

    /** Its name and its aliases. */
    public List<String> names() {
        return Stream.concat(Stream.of(name()), Stream.of(declare.aliases())).toList();
    }

    public Declare declare() {
        return declare;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** Whether one of its parameters is any JSON, which it is given as a tree. */
    public boolean takesJson() {
        return takesJson;
    }

    /** Whether it changes nothing. A pipeline may write whatever its command declares, and an outside call may too. */
    public boolean isSafe() {
        return declare.effect() != Declare.Effect.WRITES && declare.needs() != Declare.Need.OWN_NAME && !runsPipeline();
    }

    public boolean runsPipeline() {
        return name().equals("pipeline.run");
    }

    public Optional<Parameter> parameter(String nameOrAlias) {
        return Optional.ofNullable(byName.get(nameOrAlias));
    }

    /** The parameter that takes the names which the command does not declare. */
    public Optional<Parameter> dynamicProperties() {
        return parameters.stream()
                .filter(parameter -> parameter.type() == ParameterType.DYNAMIC)
                .findFirst();
    }

    public boolean acceptsDynamicProperties() {
        return dynamicProperties().isPresent();
    }

    /** Refuses a name that the command does not take. */
    public void checkName(String name) {
        if (!byName.containsKey(name) && !acceptsDynamicProperties()) {
            String known = parameters.stream().map(Parameter::name).collect(Collectors.joining(", "));
            throw ErrorCode.INVALID_PARAMETER.problem(name() + " has no parameter " + Problem.quote(name) + "."
                    + Spelling.suggestion(name, byName.keySet())
                    + (known.isEmpty() ? " It takes none." : " It takes " + known + "."));
        }
    }

    /** Refuses an unknown name, then a parameter that is given under two names, then a missing one. */
    public void checkNames(Set<String> names) {
        names.forEach(this::checkName);
        for (Parameter parameter : parameters) {
            String given = names.contains(parameter.name()) ? parameter.name() : null;
            for (String alias : parameter.aliases()) {
                if (names.contains(alias)) {
                    if (given != null) {
                        throw ErrorCode.INVALID_PARAMETER.problem(
                                "'" + given + "' and '" + alias + "' are the same parameter. Give only one.");
                    }
                    given = alias;
                }
            }
            if (given == null && parameter.required()) {
                throw missing(parameter);
            }
        }
    }

    /** The parameter record for the arguments.  */
    Binding bind(Map<String, JsonNode> arguments, String namespace, Consumer<PropertyPath> pathCheck) {
        checkNames(arguments.keySet());
        @Nullable Object[] values = new Object[parameters.size()];
        List<PropertyPath> paths = new ArrayList<>();
        List<PathPattern> patterns = new ArrayList<>();
        for (int index = 0; index < values.length; index++) {
            values[index] = value(parameters.get(index), arguments, namespace);
            if (values[index] instanceof PropertyPath path) {
                pathCheck.accept(path);
                paths.add(path);
            } else if (values[index] instanceof PathPattern pattern) {
                patterns.add(pattern);
            }
        }
        try {
            return new Binding(constructor.newInstance(values), paths, patterns);
        } catch (InvocationTargetException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private @Nullable Object value(Parameter parameter, Map<String, JsonNode> arguments, String namespace) {
        if (parameter.type() == ParameterType.DYNAMIC) {
            Map<String, JsonNode> others = new LinkedHashMap<>(arguments);
            others.keySet().removeAll(byName.keySet());
            return new DynamicProperties(others);
        }
        JsonNode argument = arguments.get(parameter.name());
        for (String alias : parameter.aliases()) {
            argument = arguments.getOrDefault(alias, argument);
        }
        if (argument != null && (!argument.isNull() || parameter.type().hasNull())) {
            return parameter.convert(argument, namespace);
        }
        if (parameter.required()) {
            throw missing(parameter);
        }
        return null;
    }

    private Problem missing(Parameter parameter) {
        return ErrorCode.INVALID_PARAMETER.problem(name() + " needs the parameter '" + parameter.name() + "'.");
    }
}
