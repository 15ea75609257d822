package io.propstore.command.iam;

import static java.util.Objects.requireNonNullElse;

import io.propstore.access.Secret;
import io.propstore.access.Secrets;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "secret.put",
        summary = "Stores a secret that the namespace's `http.*` steps can send to one host, and that nobody can read.",
        parameters = PutSecret.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.ADMINISTRATOR,
        httpOnly = true,
        example = """
                curl -fsS -H "Authorization: Bearer $TOKEN" \\
                  $PROPSTORE/api/v3/command/secret.put \\
                  -d name=billing -d host=api.example.com -d 'value=Bearer 4f9a'
                """)
class PutSecret implements Command<PutSecret.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param("What steps call it.") String name,
            @Param("The header's whole value.") String value,

            @Param(
                    "Where it may be sent: `host` for any port, or `host:port`. Only `http://` before it allows plain http.")
            String host,

            @Param("The header that carries it; by default `Authorization`.") @Nullable
            String header) {}

    private final Secrets secrets;

    PutSecret(Secrets secrets) {
        this.secrets = secrets;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Secret secret = Secret.toStore(given.name(), given.host(), requireNonNullElse(given.header(), "Authorization"));
        return secrets.put(call.namespace(), secret, given.value()).map(Result::of);
    }
}
