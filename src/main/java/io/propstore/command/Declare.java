package io.propstore.command;

import jakarta.enterprise.inject.Stereotype;
import jakarta.inject.Singleton;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a command, as a bean. HTTP, pipeline validation, OpenAPI and the reference page derive from this and from
 * the {@link Param}s of its parameter record.
 */
@Stereotype
@Singleton
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Declare {
    String name();

    String[] aliases() default {};

    /** What it does and answers, in a sentence or two. */
    String summary();

    Class<? extends Record> parameters();

    Effect effect();

    Need needs();

    /** YAML steps that use it, and that succeed as a pipeline on an empty store. */
    String example();

    /** Whether it cannot be a step of a pipeline; its example is then a curl command. */
    boolean httpOnly() default false;

    /** Whether it can do nothing without an input, so that a request's body is that even if it is declared a form. */
    boolean needsInput() default false;

    /** Whether it reads a body of any length as it arrives. One that {@link #needsInput needs an input} always does. */
    boolean streamsInput() default false;

    /** Whether it tests {@link Preconditions} itself, because what it reads or writes has an entity tag of its own. */
    boolean testsPreconditions() default false;

    /** What a command does to the store. One that writes leaves a pipeline's body as it is. */
    enum Effect {
        NONE,
        READS,
        WRITES
    }

    /** Rights on paths are checked where the paths are read or changed; the last two before the command runs. */
    enum Need {
        NOTHING,
        READ,
        WRITE,
        MANAGE,
        OWN_NAME,
        ADMINISTRATOR
    }
}
