package io.propstore.command;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.temporal.ChronoUnit;

/** Describes a component of a parameter record. It is required unless its type is {@code @Nullable}. */
@Target(ElementType.RECORD_COMPONENT)
@Retention(RetentionPolicy.RUNTIME)
public @interface Param {
    /** What it means. */
    String value();

    /** Its name, where Java does not allow that as the component's. */
    String name() default "";

    String[] aliases() default {};

    /** The least that a number may be, or a length of time in its {@link #unit}. */
    long min() default 0;

    /** For a length of time: what a number without a unit counts. */
    ChronoUnit unit() default ChronoUnit.SECONDS;

    Syntax syntax() default Syntax.TEXT;

    /** For JSON and dynamic properties: whether a YAML scalar is text as it was typed, not a number or truth value. */
    boolean spelled() default false;

    /** Whether a flow command evaluates it itself, when and as often as it needs. It is then given the source. */
    boolean deferred() default false;

    /** How the results of expressions may be inserted into it. A pattern is known by its type. */
    enum Syntax {
        TEXT,
        URL,
        /** Not at all, since values belong in the query's {@code params}. */
        QUERY,
        /** Not at all, since it is read before any run. */
        LITERAL
    }
}
