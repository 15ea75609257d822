package io.propstore.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.URI;

/** A watch, read on the calling thread. */
public final class EventStream implements AutoCloseable {
    private final HttpURLConnection connection;
    private final BufferedReader lines;

    /** Returns once the watch has begun. Headers are given as name, value. */
    public EventStream(URI base, String token, String query, String... headers) throws IOException {
        connection = (HttpURLConnection)
                URI.create(base + "/api/v3/events?" + query).toURL().openConnection();
        connection.setReadTimeout(30_000);
        connection.setRequestProperty("Authorization", "Bearer " + token);
        for (int index = 0; index < headers.length; index += 2) {
            connection.setRequestProperty(headers[index], headers[index + 1]);
        }
        lines = new BufferedReader(new InputStreamReader(connection.getInputStream(), UTF_8));
    }

    /** The next event or problem; null at the end of the stream. */
    public JsonNode next() throws IOException {
        String id = null;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.isEmpty()) {
                id = null;
            } else if (line.startsWith("id: ")) {
                id = line.substring(4);
            } else if (line.startsWith("data: ")) {
                JsonNode event = Api.json(line.substring(6));
                assertThat(id)
                        .isEqualTo(event.has("revision") ? event.get("revision").asText() : null);
                return event;
            }
        }
        return null;
    }

    @Override
    public void close() {
        connection.disconnect();
    }
}
