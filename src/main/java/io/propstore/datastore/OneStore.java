package io.propstore.datastore;

import io.propstore.command.Call;
import io.propstore.command.Param;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.jspecify.annotations.Nullable;

/** The parameters of a command that means the store at one very location. */
@RegisterForReflection
record OneStore(
        @Param(Docs.ID) String id,
        @Param(Docs.AT) @Nullable String location,
        @Param(Docs.TYPE) @Nullable StoreType type) {
    Finder.Search search(Call call) {
        return Finder.Search.at(id, type, Location.of(location, call), call.caller());
    }
}
