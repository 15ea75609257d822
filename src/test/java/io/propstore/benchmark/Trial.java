package io.propstore.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.benchmark.Case.Phase;
import java.util.ArrayList;
import java.util.List;

/** Measures one case through one interface, on data of its own that it removes afterwards. */
record Trial(Connection connection, Case subject, Variables variables) {

    /** Untimed work from this size on leaves so many events that the relay would compete with the timed call. */
    private static final int BULK = 1000;

    /** Above the numbers that repeated set-up calls use. */
    private static final int FIRST_CALL = 1_000_000;

    /** Calls until both the time and the count are reached. The first quarter of the calls is warm-up. */
    Figure median(Way way, JsonNode described, double seconds, int calls) {
        List<Figure> times = new ArrayList<>();
        try (Scope cleanUp = new Scope()) {
            cleanUp.own(() -> this::remove);
            connection.untimed(subject.untimed(Phase.GIVEN), variables);
            connection.propstore().catchUp();
            try (TimedCall call = way.open(connection, subject, described, variables)) {
                long start = System.nanoTime();
                while (times.size() < calls || Time.secondsSince(start) < seconds) {
                    times.add(new Figure(time(call, variables.turn(FIRST_CALL + times.size()))));
                }
            }
        }
        return Figure.median(times.subList(times.size() / 4, times.size()));
    }

    private double time(TimedCall call, Variables turn) {
        connection.untimed(subject.untimed(Phase.BEFORE), turn);
        if (subject.size() >= BULK) {
            connection.propstore().catchUp();
        }
        double milliseconds = call.time(turn);
        connection.untimed(subject.untimed(Phase.AFTER), turn);
        return milliseconds;
    }

    private void remove() {
        connection.untimed(subject.untimed(Phase.END), variables);
        String everything = variables.fill("<dir>/**");
        connection.propstore().call("property.delete", "pattern", everything);
        connection.propstore().call("property.trash.empty", "pattern", everything);
    }
}
