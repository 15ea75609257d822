package io.propstore.command;

import io.propstore.access.Caller;
import io.propstore.concurrent.Unis;
import io.propstore.property.Actor;
import io.propstore.property.Store;
import io.smallrye.mutiny.Uni;
import java.util.Optional;

/**
 * The circumstances of one command.
 *
 * @param input the request's body, or in a pipeline the step's input
 * @param location the folder of the stored pipeline that was started; empty for an ad hoc pipeline or a lone command
 * @param receipt records the result of a request that has an {@code Idempotency-Key}
 */
public record Call(Actor actor, Input input, Optional<String> location, Receipt receipt) {
    /** Lets a command that commits by itself store its result in the same transaction, for a repeat of the request. */
    @FunctionalInterface
    public interface Receipt {
        Receipt NONE = (_, _) -> Unis.done();

        Uni<Void> record(Result result, Store transaction);
    }

    public Call(Actor actor, Input input, Optional<String> location) {
        this(actor, input, location, Receipt.NONE);
    }

    public Caller caller() {
        return actor.caller();
    }

    public Store store() {
        return actor.store();
    }

    public String namespace() {
        return actor.caller().namespace();
    }

    public boolean isMultipart() {
        return input instanceof Input.Request request && request.isMultipart();
    }

    public Call as(Caller other) {
        return new Call(actor.as(other), input, location, receipt);
    }

    public Call on(Store other) {
        return new Call(actor.on(other), input, location, receipt);
    }
}
