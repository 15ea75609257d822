package io.propstore.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A request on a socket of its own, which sends and reads only when the test says so. */
public final class OpenRequest implements AutoCloseable {
    private static final int RECEIVE_BUFFER = 16 << 10;
    private static final int PATIENCE_MILLIS = 30_000;

    private final Socket socket = new Socket();
    private final InputStream in;

    /** Sends the head alone. The headers are whole lines, so one may be repeated. */
    public OpenRequest(Api api, String token, String methodAndTarget, String... headers) throws IOException {
        socket.setReceiveBufferSize(RECEIVE_BUFFER);
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.connect(new InetSocketAddress(api.base().getHost(), api.base().getPort()));
        in = new BufferedInputStream(socket.getInputStream());
        send(methodAndTarget + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token + "\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n");
    }

    /** Begins a chunked body, and returns once the service has asked for it. */
    public static OpenRequest sending(Api api, String token, String methodAndTarget, String type) throws IOException {
        OpenRequest request = new OpenRequest(
                api,
                token,
                methodAndTarget,
                "Content-Type: " + type,
                "Transfer-Encoding: chunked",
                "Expect: 100-continue");
        assertThat(request.status()).as(methodAndTarget).isEqualTo(100);
        return request;
    }

    public OpenRequest send(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return this;
    }

    /** An empty chunk ends the body. */
    public OpenRequest chunk(String text) throws IOException {
        return send(Integer.toHexString(text.getBytes(UTF_8).length) + "\r\n" + text + "\r\n");
    }

    /** Reads the next head, and returns its status. */
    public int status() throws IOException {
        return Integer.parseInt(readUpTo("\r\n\r\n").substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()));
    }

    /** Reads up to and including a text, which must come. */
    public String readUpTo(String end) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.indexOf(end, text.length() - end.length()) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("The answer ended without " + end + " after " + text);
            }
            text.append((char) next);
        }
        return text.toString();
    }

    /** Reads until the service closes the connection. */
    public byte[] rest() throws IOException {
        return in.readAllBytes();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
