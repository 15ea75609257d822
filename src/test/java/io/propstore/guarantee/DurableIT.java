package io.propstore.guarantee;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.testing.Api;
import io.propstore.testing.Service;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The default setup, with its embedded servers. */
@Tag("long")
@Tag("jvm")
class DurableIT extends Guarantees {
    private final Service service = new Service();

    @Override
    protected Api connect() {
        return service.start().admin();
    }

    @AfterEach
    void stop() {
        service.close();
    }

    @Test
    void durableKillingServiceAndDatabaseUnderLoadLosesNoWriteAndRepeatsNoEffect() throws Exception {
        countItems();
        Load load = new Load(at("item"), api);
        try (load) {
            load.awaitMore(300);
            List<ProcessHandle> database = service.process().descendants().toList();
            assertThat(database).isNotEmpty();
            service.process().destroyForcibly();
            database.forEach(ProcessHandle::destroyForcibly);
            service.kill().start();
            load.awaitMore(100);
        }
        assertThat(items()).containsAll(load.acknowledged());
        assertEachItemCountedOnce();
        List<Long> revisions = revisionsAfter(0);
        assertThat(revisions)
                .isEqualTo(LongStream.rangeClosed(1, revisions.size()).boxed().toList());
    }
}
