package io.propstore.access;

import io.propstore.json.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "access_role")
class RoleRow {
    @Id
    String name;

    long version;

    @Nullable
    String grants;

    /** Null if the role is deleted. */
    @Nullable
    Role toRole() {
        return grants == null ? null : new Role(name, List.of(Json.read(grants, Role.Entry[].class)), version);
    }
}
