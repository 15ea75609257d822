package io.propstore.access;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Set;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "access_user")
class UserRow {
    @Id
    String name;

    long version;
    boolean deleted;
    int generation;
    long since;

    @Nullable
    Long vouched;

    String namespace;
    String[] roles;
    String[] groups;

    Account toAccount() {
        User user = new User(name, namespace, Set.of(roles), Set.of(groups));
        return new Account(user, deleted, generation, since, vouched, version);
    }
}
