package io.propstore.faults;

import io.propstore.testing.OwnBroker;
import io.propstore.testing.OwnPostgres;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The harness on PostgreSQL 17 and Artemis. System properties make it the long run. */
@Tag("long")
@Tag("native")
class FaultsIT {
    private static final String EVENTS = "propstore.events.main";

    @Test
    void allGuaranteesHoldThroughFaultsOfEachKind() throws Exception {
        List<Fault> kinds = List.of(Fault.values());
        Trial.Plan plan = new Trial.Plan(
                Long.getLong("faults.operations", 5000),
                Integer.getInteger("faults.count", kinds.size()),
                kinds,
                Long.getLong("faults.seed", 1));
        try (OwnPostgres postgres = new OwnPostgres();
                OwnBroker broker = new OwnBroker();
                Cluster cluster = new Cluster(postgres, broker)) {
            Trial.pass(cluster, new Subscriber(cluster.vertx, broker.port(), EVENTS), plan);
        }
    }
}
