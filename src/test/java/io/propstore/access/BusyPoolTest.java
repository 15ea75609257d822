package io.propstore.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BusyPoolTest extends AccessTest {
    private static final int MORE_THAN_THE_POOL = 24;
    private static final Duration LONGER_THAN_RIGHTS_ARE_TRUSTED = Duration.ofMillis(1500);

    @Inject
    DataSource database;

    @Test
    void writersThatWaitInManyNamespacesLeaveAConnectionToConfirmTheirRights() throws Exception {
        List<Member> users = Stream.generate(() -> userIn(newNamespace(), wholeNamespace("write", "manage")))
                .limit(MORE_THAN_THE_POOL)
                .toList();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
                Connection holder = database.getConnection()) {
            holder.setAutoCommit(false);
            holder.createStatement().execute("SELECT FROM namespace FOR UPDATE");
            List<Future<Reply>> writes = users.stream()
                    .map(user -> threads.submit(() -> user.api().rest("PUT", "a", "v")))
                    .toList();
            Thread.sleep(LONGER_THAN_RIGHTS_ARE_TRUSTED);
            holder.commit();

            assertThat(writes).allSatisfy(write -> write.get().ok());
        }
    }
}
