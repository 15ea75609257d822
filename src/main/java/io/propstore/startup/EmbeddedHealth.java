package io.propstore.startup;

import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** The service is not ready while an embedded server is down or has no room to write. Both recover by themselves. */
@Readiness
@Singleton
class EmbeddedHealth implements HealthCheck {
    @Override
    public HealthCheckResponse call() {
        List<String> faults = Lifecycle.current().faults();
        HealthCheckResponseBuilder response = HealthCheckResponse.named("embedded");
        return (faults.isEmpty() ? response.up() : response.down().withData("cause", String.join("; ", faults)))
                .build();
    }
}
