package io.propstore.benchmark;

/** The timed call of one case through one interface. */
interface TimedCall extends AutoCloseable {

    /** The milliseconds that it took, without those for making the request. A call that fails throws. */
    double time(Variables variables);

    @Override
    default void close() {}
}
