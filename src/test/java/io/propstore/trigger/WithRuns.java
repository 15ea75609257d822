package io.propstore.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.access.AccessTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of listeners and jobs share. */
abstract class WithRuns extends AccessTest {
    JsonNode runs(String pipeline, Object... parameters) {
        return call(
                "pipeline.run.list",
                Stream.concat(Stream.of("pipeline", at(pipeline)), Stream.of(parameters))
                        .toArray());
    }

    /** Waits until a pipeline's runs, oldest first, stand so, and answers the last. */
    JsonNode awaitRuns(String pipeline, String... statuses) {
        List<String> newestFirst = new ArrayList<>(List.of(statuses));
        Collections.reverse(newestFirst);
        eventually(newestFirst, () -> runs(pipeline).findValuesAsText("status"));
        return runs(pipeline).get(0);
    }
}
