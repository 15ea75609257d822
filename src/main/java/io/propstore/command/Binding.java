package io.propstore.command;

import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import java.util.List;
import java.util.stream.Stream;

/** A command's parameter record, with the paths and patterns among its components. */
public record Binding(Record parameters, List<PropertyPath> paths, List<PathPattern> patterns) {
    /** Returns the namespaces that the paths and patterns are in. */
    public List<String> namespaces() {
        return Stream.concat(
                        paths.stream().map(PropertyPath::namespace),
                        patterns.stream().map(PathPattern::namespace))
                .distinct()
                .toList();
    }
}
