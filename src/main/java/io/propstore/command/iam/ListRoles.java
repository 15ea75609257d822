package io.propstore.command.iam;

import io.propstore.access.Accounts;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.NoParameters;
import io.propstore.command.Result;
import io.smallrye.mutiny.Uni;

@Declare(
        name = "iam.role.list",
        summary = "Lists the roles with their grants and revisions.",
        parameters = NoParameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.ADMINISTRATOR,
        httpOnly = true,
        example = """
                curl -fsS -H "Authorization: Bearer $TOKEN" \\
                  $PROPSTORE/api/v3/command/iam.role.list
                """)
class ListRoles implements Command<NoParameters> {
    private final Accounts accounts;

    ListRoles(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    public Uni<Result> run(NoParameters given, Call call) {
        return accounts.roles().map(Result::of);
    }
}
