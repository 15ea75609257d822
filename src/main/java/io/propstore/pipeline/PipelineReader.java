package io.propstore.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.base.Suppliers;
import io.propstore.command.Commands;
import io.propstore.pipeline.flow.Job;
import io.propstore.pipeline.flow.Listen;
import io.propstore.pipeline.flow.ListenToEvents;
import io.propstore.pipeline.flow.Role;
import io.propstore.pipeline.flow.Schedule;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.StoreLimits;
import io.propstore.yaml.Fault;
import io.propstore.yaml.Yaml;
import io.propstore.yaml.YamlReader;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads and checks a pipeline's text. */
@Singleton
public class PipelineReader {
    private static final String STEPS = "pipeline";
    private static final Set<String> OWN_NAMES = Set.of("body", "vars", "headers", "event");
    private static final int BYTES_PER_PART = 150;
    private static final int BYTES_PER_CHARACTER = 16;

    private final Commands commands;
    private final PipelineLimits limits;
    private final YamlReader.Limits yamlLimits;
    private final Supplier<List<Section>> sections;

    /** The sections are looked up late, since they may depend on this. */
    PipelineReader(Commands commands, PipelineLimits limits, StoreLimits store, @Any Instance<Section> sections) {
        this.commands = commands;
        this.limits = limits;
        this.yamlLimits = new YamlReader.Limits(
                store.nesting(), limits.pipelineValues(), limits.pipelineText().asLongValue());
        this.sections = Suppliers.memoize(() ->
                sections.stream().sorted(Comparator.comparing(Section::key)).toList());
    }

    public List<Section> sections() {
        return sections.get();
    }

    Pipeline read(String text) {
        if (text.length() > yamlLimits.characters()) {
            throw ErrorCode.TOO_LARGE.problem(
                    "A pipeline may have " + yamlLimits.characters() + " characters. Keep large data in a property.");
        }
        try {
            YamlReader.Document document = YamlReader.read(text, yamlLimits);
            long weight = (long) BYTES_PER_PART * document.parts()
                    + BYTES_PER_CHARACTER * Math.max(text.length(), document.characters());
            return read(text, (int) Math.min(weight, Integer.MAX_VALUE), top(document.root()));
        } catch (Fault fault) {
            throw StepFailure.of(fault, Place.line(fault.line()), null);
        }
    }

    /** A bare list is a pipeline's steps. */
    private Yaml.Mapping top(Yaml root) {
        if (root instanceof Yaml.Sequence) {
            return new Yaml.Mapping(
                    root.line(), Map.of(STEPS, new Yaml.Entry(new Yaml.Scalar(root.line(), STEPS, false), root)));
        }
        if (root instanceof Yaml.Mapping top) {
            top.withOnly(
                    Stream.concat(
                                    Stream.of(STEPS, "vars", "headers", "body"),
                                    sections().stream().map(Section::key))
                            .toList(),
                    "A pipeline");
            if (top.get(STEPS).isPresent()) {
                return top;
            }
        }
        throw root.fault("A pipeline needs the key 'pipeline', with a list of steps under it.");
    }

    private Pipeline read(String text, int weight, Yaml.Mapping top) {
        Optional<Yaml.Mapping> headers = top.get("headers").map(yaml -> yaml.map("'headers'"));
        OnError onError = headers.flatMap(given -> given.get(StepOption.ON_ERROR.word()))
                .map(yaml -> OnError.read(yaml, commands, limits.runWait()))
                .orElse(OnError.THROW);
        Map<String, Pipeline.Initial> vars = new LinkedHashMap<>();
        top.get("vars")
                .ifPresent(yaml ->
                        yaml.map("'vars'").entries().forEach((name, entry) -> vars.put(name, initial(entry.value()))));
        Pipeline.Preamble preamble = new Pipeline.Preamble(
                headers.map(Yaml::data).orElseGet(JsonNodeFactory.instance::objectNode),
                vars,
                top.get("body").map(PipelineReader::initial).orElse(null),
                names(top, text));
        StepReader reader = new StepReader(commands, limits, onError);
        List<Step> steps = new ArrayList<>();
        for (Yaml step : top.get(STEPS).orElseThrow().list("'pipeline'")) {
            steps.add(reader.read(steps.size() + 1, step));
        }
        boolean triggered = !steps.isEmpty() && steps.get(0).role() == Role.TRIGGER;
        Pipeline.Trigger trigger = triggered ? trigger(steps.get(0)) : Pipeline.Trigger.NONE;
        return new Pipeline(
                text,
                weight,
                preamble,
                List.copyOf(steps),
                trigger,
                Pitfalls.first(text, headers, steps, trigger.schedule()));
    }

    private static Pipeline.Initial initial(Yaml yaml) {
        return new Pipeline.Initial(Place.line(yaml.line()), ArgumentReader.data(yaml));
    }

    private Map<String, Section.Part> names(Yaml.Mapping top, String text) {
        Map<String, Section.Part> names = new LinkedHashMap<>();
        for (Section section : sections()) {
            top.get(section.key()).ifPresent(yaml -> {
                Section.Part part = yaml.checked(() -> section.read(yaml));
                for (String name : part.names()) {
                    if (OWN_NAMES.contains(name) || names.put(name, part) != null) {
                        throw yaml.fault("The name " + Problem.quote(name)
                                + " already has a meaning in expressions. Choose another.");
                    }
                }
            });
        }
        for (Section section : sections()) {
            section.impliedBy(text).ifPresent(part -> part.names().forEach(name -> names.putIfAbsent(name, part)));
        }
        return names;
    }

    private Pipeline.Trigger trigger(Step first) {
        Map<String, JsonNode> known = first.known();
        Record parameters = commands.bind(first.declaration(), known, StepReader.ANYONE);
        try {
            if (parameters instanceof Job.Parameters job) {
                return new Pipeline.Trigger(Optional.empty(), Optional.of(Schedule.of(job.schedule(), job.zone())));
            }
            Listen listen = Listen.of(
                    ((ListenToEvents.Parameters) parameters).key(),
                    Optional.ofNullable(known.get("path")).map(JsonNode::textValue));
            return new Pipeline.Trigger(Optional.of(listen), Optional.empty());
        } catch (Problem e) {
            throw StepFailure.of(ErrorCode.INVALID_PIPELINE.problem(e.detail()), first.placeOf(e), null);
        }
    }
}
