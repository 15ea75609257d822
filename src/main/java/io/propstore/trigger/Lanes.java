package io.propstore.trigger;

import io.propstore.concurrent.Unis;
import io.propstore.database.Columns;
import io.propstore.database.Sql;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves on the runs that wait for an earlier one in their lane. */
final class Lanes {
    private static final Columns<Map.Entry<Run.Lane, Long>> VACATED = new Columns<Map.Entry<Run.Lane, Long>>()
            .uuid("listener", lane -> lane.getKey().listener())
            .text("key", lane -> lane.getKey().key().toString())
            .bigint("runs", Map.Entry::getValue);

    private Lanes() {}

    /**
     * Makes the next blocked runs of each lane due: twice as many as just left it, so that a long lane drains in ever larger
     * batches, while one whose runs each wait for a call is not stirred up for nothing.
     *
     * @param left a lane for each run that has left it
     */
    static Uni<Void> wakeSuccessors(String namespace, Stream<Run.Lane> left) {
        Map<Boolean, List<Map.Entry<Run.Lane, Long>>> byIsUuid =
                left.collect(Collectors.groupingBy(lane -> lane, Collectors.counting())).entrySet().stream()
                        .collect(Collectors.groupingBy(lane -> lane.getKey().key() instanceof UUID));
        return Unis.each(byIsUuid.entrySet(), kind -> {
            Sql sql = new Sql(namespace);
            return sql.execute("""
                    UPDATE run_queue SET due = now_ms() WHERE namespace = $1 AND due IS NULL AND NOT queued AND id = ANY(ARRAY(
                        SELECT successor.id FROM %s, LATERAL (
                            SELECT id FROM run_queue
                            WHERE held AND event_uuid IS NOT NULL AND listener_uuid = given.listener AND %s AND namespace = $1
                            ORDER BY id LIMIT 2 * given.runs) successor))
                    """.formatted(
                            VACATED.table(sql, kind.getValue()),
                            kind.getKey() ? "event_uuid = CAST(given.key AS uuid)" : "event_path = given.key"));
        });
    }
}
