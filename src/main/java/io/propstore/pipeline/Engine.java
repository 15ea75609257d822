package io.propstore.pipeline;

import io.propstore.access.Caller;
import io.propstore.access.Users;
import io.propstore.command.Commands;
import io.propstore.concurrent.Unis;
import io.propstore.expression.Expressions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** The beans that a run works with. */
@Singleton
record Engine(
        Commands commands,
        Expressions expressions,
        Pipelines pipelines,
        Users users,
        PipelineLimits limits,
        Speculator speculator) {
    /** The caller with only the rights that the frame's authors have too, at present. */
    Uni<Caller> bound(Caller caller, List<String> authors) {
        Uni<Caller> bounded = Unis.of(caller);
        for (String author : authors) {
            bounded = bounded.chain(
                    soFar -> users.author(author, caller.namespace()).map(soFar::limitedBy));
        }
        return bounded;
    }
}
