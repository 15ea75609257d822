package io.propstore.access;

import com.google.common.hash.HashCode;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** This replica's copy of the users, roles and tokens. {@link DirectorySync} keeps it up to date. */
@Singleton
class Directory {
    /** What changed up to a version. */
    record Changes(long version, List<UserRow> users, List<RoleRow> roles, List<TokenRow> tokens) {}

    private final Map<String, Account> accounts = new HashMap<>();
    private final Map<HashCode, Token> tokens = new HashMap<>();
    private Roles roles = new Roles(Map.of());
    private volatile long version;
    private volatile long clockOffset;

    long version() {
        return version;
    }

    /** The database's time. */
    long now() {
        return System.currentTimeMillis() + clockOffset;
    }

    void setTime(long now) {
        clockOffset = now - System.currentTimeMillis();
    }

    synchronized void apply(Changes changes) {
        roles = roles.with(changes.roles());
        changes.users().forEach(row -> accounts.put(row.name, row.toAccount()));
        changes.tokens()
                .forEach(row -> tokens.compute(
                        HashCode.fromString(row.digest), (digest, old) -> row.revoked ? null : row.toToken()));
        version = changes.version();
    }

    synchronized void forgetExpiredTokens() {
        long now = now();
        tokens.values().removeIf(token -> token.isExpired(now));
    }

    /** Who holds a token that is still good. */
    synchronized Optional<Caller> holder(HashCode digest) {
        return Optional.ofNullable(tokens.get(digest))
                .filter(token -> !token.isExpired(now()))
                .flatMap(token -> account(token.user()))
                .map(roles::caller);
    }

    /** The latest user of a name, even a deleted one. */
    synchronized Optional<Account> account(String name) {
        return Optional.ofNullable(accounts.get(name));
    }

    synchronized Roles roles() {
        return roles;
    }

    synchronized Stream<User> users() {
        return List.copyOf(accounts.values()).stream()
                .filter(account -> !account.deleted())
                .map(Account::user);
    }

    /** The rights of a namespace's users, of which administrators need none. */
    synchronized List<Grants> grantsIn(String namespace) {
        return accounts.values().stream()
                .filter(account ->
                        !account.deleted() && account.user().namespace().equals(namespace))
                .flatMap(account -> roles.caller(account).bounds().stream())
                .toList();
    }

    synchronized Stream<Token> tokens() {
        long now = now();
        return List.copyOf(tokens.values()).stream().filter(token -> !token.isExpired(now));
    }

    synchronized int tokenCount() {
        return tokens.size();
    }
}
