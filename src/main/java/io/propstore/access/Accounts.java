package io.propstore.access;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.propstore.concurrent.Unis;
import io.propstore.database.Cleanup;
import io.propstore.database.Database;
import io.propstore.database.Sql;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Changes and lists users, roles and tokens. When a change ends, this replica already goes by it. */
@Singleton
public class Accounts {
    /** A new token, whose text is known this once. */
    @RegisterForReflection
    public record Issued(UUID id, String token) {}

    private final Database database;
    private final Directory directory;
    private final DirectorySync sync;
    private final UserRepository users;
    private final RoleRepository roles;
    private final TokenRepository tokens;
    private final AccessLimits limits;

    Accounts(
            Database database,
            Directory directory,
            DirectorySync sync,
            UserRepository users,
            RoleRepository roles,
            TokenRepository tokens,
            AccessLimits limits) {
        this.database = database;
        this.directory = directory;
        this.sync = sync;
        this.users = users;
        this.roles = roles;
        this.tokens = tokens;
        this.limits = limits;
    }

    public Uni<List<Role>> roles() {
        return sync.refresh().map(fresh -> directory.roles().all());
    }

    public Uni<List<StoredUser>> users() {
        return sync.refresh()
                .map(_ -> directory
                        .users()
                        .flatMap(user -> directory.account(user.name()).stream())
                        .filter(account -> !account.deleted())
                        .map(account -> StoredUser.of(account.user(), account.revision()))
                        .sorted(Comparator.comparing(StoredUser::name))
                        .toList());
    }

    /** Those that are still good, oldest first; of all users if none is named. */
    public Uni<List<Token>> tokens(@Nullable String user) {
        return sync.refresh().map(fresh -> {
            if (user != null) {
                existing(user, directory.account(user));
            }
            return directory
                    .tokens()
                    .filter(token -> user == null || token.user().equals(user))
                    .sorted(Comparator.comparingLong(Token::created).thenComparing(Token::id))
                    .toList();
        });
    }

    /** With {@code ifRevision}, only if the role is at that revision; 0 expects none. */
    public Uni<Role> putRole(String name, List<Role.Entry> grants, @Nullable Long ifRevision) {
        checkRoleName(name);
        if (grants.size() > limits.grants()) {
            throw ErrorCode.TOO_LARGE.problem("A role may have " + limits.grants() + " grants.");
        }
        return change(version -> roles.revision(name)
                .invoke(revision -> requireRevision("role", name, revision, ifRevision))
                .replaceWith(new Role(name, grants, version))
                .call(roles::put));
    }

    /** Its holders lose it, so a later role of the same name starts with none. */
    public Uni<Void> deleteRole(String name) {
        checkRoleName(name);
        return change(version -> roles.markDeleted(name, version)
                .invoke(count -> requireFound(count, () -> unknownRole(name)))
                .call(() -> users.withdraw(name, version))
                .replaceWithVoid());
    }

    /** Without a namespace, a new user is in {@code main} and an existing one stays. */
    public Uni<StoredUser> putUser(
            String name, @Nullable String namespace, Set<String> held, Set<String> groups, @Nullable Long ifRevision) {
        Names.check("user", name);
        requireOrdinary(name);
        held.forEach(role -> Names.check("role", role));
        groups.forEach(group -> Names.check("group", group));
        return change(version -> users.account(name)
                .map(found -> found.filter(account -> !account.deleted()))
                .invoke(found -> requireRevision(
                        "user", name, found.map(Account::revision).orElse(0L), ifRevision))
                .map(found -> found.map(account -> account.user().namespace()).orElse(Caller.MAIN))
                .map(present -> new User(name, requireNonNullElse(namespace, present), held, groups))
                .call(user -> requireNamespace(user.namespace()))
                .call(() -> requireRoles(held))
                .call(user -> users.put(user, null, version))
                .map(user -> StoredUser.of(user, version)));
    }

    public Uni<Void> deleteUser(String name) {
        requireOrdinary(name);
        return change(version -> users.markDeleted(name, version)
                .invoke(count -> requireFound(count, () -> unknownUser(name)))
                .call(() -> tokens.revokeAllOf(name, version))
                .replaceWithVoid());
    }

    public Uni<Issued> createToken(String user, @Nullable Duration ttl) {
        if (directory.tokenCount() >= limits.tokens()) {
            throw ErrorCode.TOO_LARGE.problem("There may be " + limits.tokens() + " tokens. Revoke some first.");
        }
        return change(version -> users.account(user).chain(account -> {
            if (existing(user, account).vouched() != null) {
                throw ErrorCode.INVALID_PARAMETER.problem(
                        Problem.quote(user) + " gets tokens from the OIDC provider alone.");
            }
            Issued issued = new Issued(UUID.randomUUID(), TokenText.generate(version));
            return tokens.add(issued.id(), TokenText.digest(issued.token()), user, ttl, version)
                    .replaceWith(issued);
        }));
    }

    public Uni<Void> revokeToken(UUID id) {
        return change(version -> tokens.revoke(id, version)
                .invoke(count -> requireFound(count, () -> Names.unknown("token", id.toString(), List.of())))
                .replaceWithVoid());
    }

    /** In a transaction: one of the namespace's users. If it has none, none is added until the transaction ends. */
    public Uni<Optional<String>> anyUserIn(String namespace) {
        return nextVersion().chain(() -> users.anyIn(namespace));
    }

    /** Notes what the OIDC provider said of a user at some time, unless something later is known. */
    Uni<Void> vouch(User user, long issued) {
        return change(version -> requireNamespace(user.namespace())
                .chain(() -> users.account(user.name()))
                .call(known ->
                        known.filter(account -> account.supersedes(issued)).isPresent()
                                ? Unis.done()
                                : users.put(user, issued, version))
                .replaceWithVoid());
    }

    /** The change is committed even if the refresh fails, and the directory then is not trusted for long. */
    private <T> Uni<T> change(Function<Long, Uni<T>> work) {
        return database.transaction(session -> nextVersion().chain(work::apply))
                .call(() -> Cleanup.quietly(sync.refresh()));
    }

    private static Uni<Long> nextVersion() {
        return new Sql()
                .rows("UPDATE access_version SET version = version + 1 RETURNING version", row -> row.number(0))
                .map(versions -> versions.get(0));
    }

    private Uni<Boolean> requireNamespace(String namespace) {
        return users.namespaceExists(namespace).invoke(exists -> {
            if (!exists) {
                throw Names.unknown("namespace", namespace, List.of());
            }
        });
    }

    /** A mistyped role would otherwise drop its denials in silence. */
    private Uni<List<String>> requireRoles(Set<String> wanted) {
        return roles.existingAmong(wanted).invoke(existing -> {
            for (String role : wanted) {
                if (!role.equals(Caller.ADMIN) && !existing.contains(role)) {
                    throw unknownRole(role);
                }
            }
        });
    }

    private Account existing(String name, Optional<Account> account) {
        return account.filter(found -> !found.deleted()).orElseThrow(() -> unknownUser(name));
    }

    private Problem unknownUser(String name) {
        return Names.unknown("user", name, directory.users().map(User::name).toList());
    }

    private Problem unknownRole(String name) {
        return Names.unknown(
                "role", name, directory.roles().all().stream().map(Role::name).toList());
    }

    private static void requireRevision(String kind, String name, long actual, @Nullable Long expected) {
        if (expected == null || expected == actual) {
            return;
        }
        String state = actual == 0
                ? "does not exist, but was expected at revision " + expected
                : expected == 0 ? "already exists" : "has changed: it is at revision " + actual + ", not " + expected;
        throw ErrorCode.REVISION_MISMATCH.problem("The " + kind + " " + Problem.quote(name) + " " + state + ".");
    }

    private static void requireFound(int count, Supplier<Problem> refusal) {
        if (count == 0) {
            throw refusal.get();
        }
    }

    private static void checkRoleName(String name) {
        Names.check("role", name);
        if (name.equals(Caller.ADMIN)) {
            throw ErrorCode.INVALID_PARAMETER.problem("The role 'admin' is built in and allows everything.");
        }
    }

    private static void requireOrdinary(String user) {
        if (Ascii.equalsIgnoreCase(user, Caller.ADMIN) || Ascii.equalsIgnoreCase(user, Caller.SYSTEM)) {
            throw ErrorCode.INVALID_PARAMETER.problem("The user " + Problem.quote(user) + " is built in.");
        }
    }
}
