package io.propstore.command;

import io.propstore.access.Caller;
import io.propstore.property.Actor;
import io.propstore.property.Store;
import java.util.Optional;

/**
 * The circumstances of one command.
 *
 * @param input the request's body, or in a pipeline the step's input
 * @param location the folder of the stored pipeline that was started; empty for an ad hoc pipeline or a lone command
 */
public record Call(Actor actor, Input input, Optional<String> location) {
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
        return new Call(actor.as(other), input, location);
    }
}
