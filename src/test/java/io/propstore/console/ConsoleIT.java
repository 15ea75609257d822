package io.propstore.console;

import io.propstore.testing.Service;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Walks the console in a real browser. All flows share one service and one browser. */
@Tag("long")
@Tag("native")
class ConsoleIT {
    static Service service;
    static Chromium chromium;

    @BeforeAll
    static void start() {
        if (Chromium.isInstalled()) {
            service = new Service().env("PROPSTORE_RUNS_RETRY_WAIT", "10ms");
            CompletableFuture<Service> starting = CompletableFuture.supplyAsync(service::start);
            try {
                chromium = new Chromium();
            } finally {
                starting.join();
            }
        }
    }

    @AfterAll
    static void stop() {
        try (Service running = service;
                Chromium open = chromium) {
            service = null;
            chromium = null;
        }
    }

    @Nested
    class Browsing extends BrowseFlows {}

    @Nested
    class Editing extends EditFlows {}

    @Nested
    class Organising extends OrganiseFlows {}

    @Nested
    class Pipelines extends PipelineFlows {}

    @Nested
    class Observing extends ObserveFlows {}

    @Nested
    class Access extends AccessFlows {}
}
