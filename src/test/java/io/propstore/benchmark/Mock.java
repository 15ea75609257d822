package io.propstore.benchmark;

import io.propstore.embedded.Ports;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;

/**
 * The other end of outside calls, on loopback. It reads a request, and answers as many bytes as the path says,
 * after the milliseconds in the parameter {@code delay}.
 */
final class Mock implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    private final int port = Time.join(
                    vertx.createHttpServer().requestHandler(this::answer).listen(0, Ports.LOOPBACK))
            .actualPort();

    String authority() {
        return Ports.LOOPBACK + ":" + port;
    }

    @Override
    public void close() {
        Time.join(vertx.close());
    }

    private void answer(HttpServerRequest request) {
        Runnable answer = () -> request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, Request.TEXT)
                .end("x".repeat(Integer.parseInt(request.path().substring(1))));
        String delay = request.getParam("delay");
        request.endHandler(_ -> {
            if (delay == null) {
                answer.run();
            } else {
                vertx.setTimer(Long.parseLong(delay), _ -> answer.run());
            }
        });
    }
}
