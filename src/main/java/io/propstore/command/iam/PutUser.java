package io.propstore.command.iam;

import io.propstore.access.Accounts;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "iam.user.put",
        summary = "Creates a user, or replaces a user's roles and groups.",
        parameters = PutUser.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.ADMINISTRATOR,
        httpOnly = true,
        example = """
                curl -fsS -H "Authorization: Bearer $TOKEN" \\
                  $PROPSTORE/api/v3/command/iam.user.put \\
                  -d name=ada -d groups=sales
                """)
class PutUser implements Command<PutUser.Parameters> {
    @RegisterForReflection
    record Parameters(
            @Param("The user's name.") String name,

            @Param(
                    "The one namespace that the user reaches. Without it, a new user is in `main` and an existing one stays.")
            @Nullable
            String namespace,

            @Param("Roles that exist. `admin` makes an administrator.") @Nullable
            List<String> roles,

            @Param("Groups, which locks can name.") @Nullable
            List<String> groups,

            @Param("Succeed only if the user has this revision; 0 if it must not exist.") @Nullable
            Long ifRevision) {
        Parameters {
            Named.requireStorable(namespace);
        }
    }

    private final Accounts accounts;

    PutUser(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        return accounts.putUser(
                        given.name(),
                        given.namespace(),
                        setOf(given.roles()),
                        setOf(given.groups()),
                        given.ifRevision())
                .map(Result::of);
    }

    private static Set<String> setOf(@Nullable List<String> names) {
        return names == null ? Set.of() : Set.copyOf(names);
    }
}
