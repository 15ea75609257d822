package io.propstore.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.propstore.testing.Amqp;
import io.propstore.testing.Postgres15;
import io.propstore.testing.Programs;
import io.propstore.testing.RabbitMq;
import io.propstore.testing.Service;
import io.vertx.mutiny.amqp.AmqpMessage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The harness on PostgreSQL 15 and RabbitMQ 4, both by TLS. */
@Tag("long")
class OtherServersIT {
    private static final List<Fault> KINDS =
            List.of(Fault.RESTART_DATABASE, Fault.RESTART_BROKER, Fault.CUT_DATABASE, Fault.CUT_BROKER);

    @Test
    void allGuaranteesHoldAndAnEventThatNobodySubscribesToHoldsUpNothing() throws Exception {
        Programs.require(Postgres15.PROGRAM);
        Programs.require(RabbitMq.PROGRAM);
        Trial.Plan plan = new Trial.Plan(
                Long.getLong("faults.operations", 2000),
                Integer.getInteger("faults.count", KINDS.size()),
                KINDS,
                Long.getLong("faults.seed", 1));
        try (Postgres15 postgres = new Postgres15();
                RabbitMq broker = new RabbitMq();
                Cluster cluster = new Cluster(postgres, broker)) {
            Trial.pass(cluster, new Subscriber(cluster.vertx, broker.plainPort(), "/queues/changes"), plan);

            cluster.api().call("event.send", "key", "window.opened").ok();
            cluster.api().call("event.send", "key", "door:opened").ok();
            try (Amqp amqp = Amqp.admin(broker.plainPort())) {
                List<AmqpMessage> doors = amqp.receive("/queues/doors");
                await().atMost(Duration.ofMinutes(1)).until(() -> !doors.isEmpty());
                assertThat(doors).extracting(AmqpMessage::subject).containsOnly("door:opened");
            }
        }
    }

    @Test
    void aDatabaseThatCannotHoldEveryCharacterIsRefused() {
        Programs.require(Postgres15.PROGRAM);
        try (Postgres15 postgres = new Postgres15();
                Service service = new Service()) {
            service.env("PROPSTORE_DB_URL", postgres.url().replace("/propstore?", "/latin?"))
                    .refusesToStart("LATIN1", "UTF8");
        }
    }
}
