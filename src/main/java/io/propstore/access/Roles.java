package io.propstore.access;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All roles at one moment, and the indexes of those sets of them that are in use. */
final class Roles {
    private static final int INDEXED_GRANTS = 50_000;

    private record Holding(String namespace, Set<String> roles) {}

    private final Map<String, Role> byName;
    private final LoadingCache<Holding, GrantIndex> indexes = CacheBuilder.newBuilder()
            .maximumWeight(INDEXED_GRANTS)
            .<Holding, GrantIndex>weigher((holding, index) -> 1 + index.size())
            .build(CacheLoader.from(this::index));

    Roles(Map<String, Role> byName) {
        this.byName = byName;
    }

    Roles with(List<RoleRow> changed) {
        if (changed.isEmpty()) {
            return this;
        }
        Map<String, Role> next = new TreeMap<>(byName);
        changed.forEach(row -> next.compute(row.name, (name, old) -> row.toRole()));
        return new Roles(next);
    }

    /** In order of their names. */
    List<Role> all() {
        return List.copyOf(byName.values());
    }

    Caller caller(Account account) {
        User user = account.user();
        String id = account.id();
        List<Grants> bounds = user.roles().contains(Caller.ADMIN)
                ? List.of()
                : List.of(new Grants(
                        id,
                        user.namespace(),
                        indexes.getUnchecked(new Holding(user.namespace(), user.roles())),
                        account.since(),
                        user.roles(),
                        user.groups()));
        return new Caller(user.name(), user.namespace(), user.roles(), user.groups(), bounds, "", id);
    }

    private GrantIndex index(Holding holding) {
        return new GrantIndex(holding.roles().stream()
                .flatMap(name -> Stream.ofNullable(byName.get(name)))
                .flatMap(role -> role.grants().stream())
                .map(entry -> entry.in(holding.namespace()))
                .toList());
    }
}
