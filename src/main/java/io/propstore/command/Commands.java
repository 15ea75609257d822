package io.propstore.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.propstore.access.Caller;
import io.propstore.access.Login;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import io.propstore.property.StoreLimits;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The registry of commands, and the one way to run them. */
@Singleton
public class Commands {
    private record Entry(Declaration declaration, Command<?> command) {}

    private final Supplier<Map<String, Entry>> entries;
    private final int maxPath;

    /** The commands are looked up late, since some of them depend on this. */
    Commands(@Any Instance<Command<?>> commands, StoreLimits limits) {
        this.entries = Suppliers.memoize(() -> byName(commands));
        this.maxPath = limits.path();
    }

    /** In order of their names. */
    public List<Declaration> declarations() {
        return entries.get().values().stream()
                .map(Entry::declaration)
                .distinct()
                .sorted(Comparator.comparing(Declaration::name))
                .toList();
    }

    public Optional<Declaration> find(String nameOrAlias) {
        return Optional.ofNullable(entries.get().get(nameOrAlias)).map(Entry::declaration);
    }

    /** Fails as {@code unknown_command}. */
    public Declaration declaration(String nameOrAlias) {
        return entry(nameOrAlias).declaration();
    }

    /** The bean itself, for the commands that a pipeline runs in a way of their own. */
    public Command<?> command(String nameOrAlias) {
        return entry(nameOrAlias).command();
    }

    /** Binds the arguments and runs the command. In a request it has the present rights, and ends if it loses them. */
    public Uni<Result> run(String nameOrAlias, Map<String, JsonNode> arguments, Call call) {
        return Uni.createFrom().deferred(() -> {
            Entry entry = entry(nameOrAlias);
            Login login = call.actor().login();
            if (login == null) {
                Call admitted = admit(entry.declaration(), call);
                return run(entry.command(), bind(entry.declaration(), arguments, call.caller()), admitted);
            }
            return login.present().chain(caller -> run(entry, arguments, call.as(caller), login));
        });
    }

    /** The call as the command gets it, if the caller has what the command needs regardless of any path. */
    public static Call admit(Declaration declaration, Call call) {
        return call.as(admit(declaration, call.caller()));
    }

    static Caller admit(Declaration declaration, Caller user) {
        Caller caller = user.using(declaration.name());
        Declare.Need needs = declaration.declare().needs();
        if (needs == Declare.Need.ADMINISTRATOR) {
            caller.requireAdministrator();
        } else if (needs == Declare.Need.OWN_NAME) {
            caller.requireCommand();
        }
        return caller;
    }

    /** The command's parameter record. Its paths are within the limit, and in a namespace that the caller reaches. */
    public Record bind(Declaration declaration, Map<String, JsonNode> arguments, Caller caller) {
        return binding(declaration, arguments, caller).parameters();
    }

    /** As {@link #bind}, with the paths and patterns that the arguments name. */
    public Binding binding(Declaration declaration, Map<String, JsonNode> arguments, Caller caller) {
        return declaration.bind(
                arguments,
                caller.namespace(),
                path -> caller.requireNamespace(path.within(maxPath).namespace()));
    }

    /** What a command has read is returned only if the rights still hold afterwards. */
    private Uni<Result> run(Entry entry, Map<String, JsonNode> arguments, Call call, Login login) {
        Declaration declaration = entry.declaration();
        Call admitted = admit(declaration, call);
        Binding binding = binding(declaration, arguments, call.caller());
        login.requireFromNowOn(call.caller(), new Reliance(declaration, binding, call.caller())::requireOf);
        Uni<Result> result = run(entry.command(), binding.parameters(), admitted);
        return declaration.isSafe() ? result.call(login::present) : result;
    }

    @SuppressWarnings("unchecked") // The record is of the type that the command declares, as a test makes sure.
    private static <P extends Record> Uni<Result> run(Command<P> command, Record parameters, Call call) {
        return command.run((P) parameters, call);
    }

    private Entry entry(String name) {
        Entry entry = entries.get().get(name);
        if (entry == null) {
            throw ErrorCode.UNKNOWN_COMMAND.problem("There is no command " + Problem.quote(name) + "."
                    + Spelling.suggestion(name, entries.get().keySet()));
        }
        return entry;
    }

    private static Map<String, Entry> byName(Instance<Command<?>> commands) {
        Map<String, Entry> entries = new HashMap<>();
        for (Command<?> command : commands) {
            Entry entry = new Entry(new Declaration(command.getClass()), command);
            entry.declaration().names().forEach(name -> entries.put(name, entry));
        }
        return entries;
    }
}
