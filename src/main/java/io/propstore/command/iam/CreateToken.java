package io.propstore.command.iam;

import io.propstore.access.Accounts;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "iam.token.create",
        summary = "Creates a token and answers `{id, token}`. The token cannot be shown again.",
        parameters = CreateToken.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.ADMINISTRATOR,
        httpOnly = true,
        example = """
                curl -fsS -H "Authorization: Bearer $TOKEN" \\
                  $PROPSTORE/api/v3/command/iam.token.create \\
                  -d user=admin -d ttl=12h
                """)
class CreateToken implements Command<CreateToken.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param("Whom it stands for.") String user,

            @Param(value = "How long it lasts. Without it, until it is revoked.", unit = ChronoUnit.MILLIS, min = 1)
            @Nullable
            Duration ttl) {
        Parameters {
            Named.requireStorable(user);
        }
    }

    private final Accounts accounts;

    CreateToken(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return accounts.createToken(given.user(), given.ttl()).map(Result::of);
    }
}
