package io.propstore.access;

import io.propstore.database.Sql;
import io.propstore.json.Json;
import io.quarkus.hibernate.reactive.panache.PanacheRepositoryBase;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Set;

/** The rows of roles. Each change is given the version that it belongs to. */
@ApplicationScoped
class RoleRepository implements PanacheRepositoryBase<RoleRow, String> {
    Uni<List<RoleRow>> changedAfter(long version) {
        return list("version > ?1", version);
    }

    /** The role's revision, or 0 if there is no such role. */
    Uni<Long> revision(String name) {
        return new Sql(name)
                .first("SELECT version FROM access_role WHERE name = $1 AND grants IS NOT NULL", row -> row.number(0))
                .map(found -> found.orElse(0L));
    }

    Uni<List<String>> existingAmong(Set<String> names) {
        Sql sql = new Sql();
        String wanted = sql.bind(names.toArray(String[]::new));
        return sql.rows(
                "SELECT name FROM access_role WHERE grants IS NOT NULL AND name = ANY(" + wanted + ")",
                row -> row.text(0));
    }

    Uni<Integer> put(Role role) {
        return new Sql(role.name(), role.revision(), Json.write(role.grants())).execute("""
                INSERT INTO access_role VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET version = $2, grants = $3
                """);
    }

    Uni<Integer> markDeleted(String name, long version) {
        return new Sql(name, version)
                .execute("UPDATE access_role SET version = $2, grants = NULL WHERE name = $1 AND grants IS NOT NULL");
    }
}
