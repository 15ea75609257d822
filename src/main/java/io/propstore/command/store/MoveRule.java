package io.propstore.command.store;

import io.propstore.path.PropertyPath;
import io.propstore.property.Edits;
import io.propstore.property.Property;
import io.smallrye.mutiny.Uni;

/** Lets a package that builds on the commands refuse a move, where the answer depends on both of its ends. */
public interface MoveRule {
    /** Fails with a problem to refuse the move. Of the transaction, only lookups by path may be used. */
    Uni<Void> check(Property source, PropertyPath target, Edits edits);
}
