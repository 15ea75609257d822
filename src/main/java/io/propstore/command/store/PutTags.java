package io.propstore.command.store;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Tags;
import io.propstore.path.PropertyPath;
import io.propstore.problem.ErrorCode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.tag.put",
        summary = "Sets one tag or several, and keeps the others.",
        parameters = PutTags.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.WRITE,
        example = """
                - property.schema.put: {path: example/greeting, value: Hello}
                - property.tag.put: {path: example/greeting, name: team, value: blue}
                """)
class PutTags implements Command<PutTags.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param(Docs.PATH) PropertyPath path,
            @Param("One tag's name.") @Nullable String name,
            @Param("That tag's value.") @Nullable String value,
            @Param("Several tags.") @Nullable Tags tags,
            @Param(Docs.IF_REVISION) @Nullable Long ifRevision) {
        Parameters {
            if ((name == null) != (value == null) || (name == null && tags == null) || "".equals(name)) {
                throw ErrorCode.INVALID_PARAMETER.problem("Give 'name' and 'value', or 'tags'.");
            }
        }

        Map<String, String> addedTo(Map<String, String> old) {
            Map<String, String> all = new LinkedHashMap<>(old);
            if (tags != null) {
                all.putAll(tags.values());
            }
            if (name != null && value != null) {
                all.put(name, value);
            }
            return all;
        }
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return call.actor()
                .change(
                        given.path(),
                        edits -> edits.existing(given.path(), given.ifRevision())
                                .chain(origin ->
                                        edits.save(edits.draft(origin).tags(given.addedTo(origin.tags())), null)))
                .map(Written::of);
    }
}
