package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import io.propstore.access.Caller;
import io.propstore.json.Json;
import io.propstore.json.JsonString;
import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import java.util.List;
import java.util.Optional;

/** The helpers that read the store. Each takes the rights of the command that does the same. */
final class PropertyHelpers {
    static final String PREFIX = "@property.";

    static final List<Builtin> ALL = List.of(
            Builtin.helper("@property.value(path)", call -> call.budget().data(get("property.value.get", call))),
            Builtin.helper("@property.values(pattern)", PropertyHelpers::values),
            Builtin.helper("@property.get(path)", PropertyHelpers::envelope),
            Builtin.helper(
                    "@property.exists(path)",
                    call -> BooleanNode.valueOf(find("property.exists", call).isPresent())));

    private PropertyHelpers() {}

    private static Optional<Property> find(String command, Arguments call) {
        return call.scope().await(call.scope().actorUsing(command).find(path(call)));
    }

    private static Property get(String command, Arguments call) {
        return find(command, call).orElseThrow(() -> Property.notFound(path(call)));
    }

    private static PropertyPath path(Arguments call) {
        return PropertyPath.parse(call.text(0), call.scope().actor().caller().namespace());
    }

    private static JsonNode envelope(Arguments call) {
        JsonNode envelope = JsonString.markAll(Json.tree(get("property.get", call)));
        call.budget().allocate(call.budget().weigh(envelope));
        return envelope;
    }

    private static JsonNode values(Arguments call) {
        Caller caller = call.scope().actorUsing("property.value.list").caller();
        ListBuilder values = new ListBuilder(call.budget());
        call.scope().scan(Scan.of(caller.readable(PathPattern.parse(call.text(0), caller.namespace()))), property -> {
            values.add(call.budget().data(property));
            return true;
        });
        return values.build();
    }
}
