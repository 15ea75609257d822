package io.propstore.command.iam;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.Accounts;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "iam.role.put",
        summary = "Creates a role, or replaces its grants.",
        parameters = PutRole.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.ADMINISTRATOR,
        httpOnly = true,
        example = """
                curl -fsS -H "Authorization: Bearer $TOKEN" \\
                  $PROPSTORE/api/v3/command/iam.role.put \\
                  -d name=viewer -d 'grants=[{"pattern": "shop/**", "allow": ["read"]}]'
                """)
class PutRole implements Command<PutRole.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param("Its name.") String name,

            @Param("A list of `{pattern, allow, deny}`. The last two list `read`, `write`, `manage` or commands.")
            JsonNode grants,

            @Param("Succeed only if the role has this revision; 0 if it must not exist.") @Nullable
            Long ifRevision) {}

    private final Accounts accounts;
    private final GrantReader reader;

    PutRole(Accounts accounts, GrantReader reader) {
        this.accounts = accounts;
        this.reader = reader;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return accounts.putRole(given.name(), reader.read(given.grants()), given.ifRevision())
                .map(Result::of);
    }
}
