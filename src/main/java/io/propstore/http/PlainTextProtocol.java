package io.propstore.http;

import io.quarkus.arc.Unremovable;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.vertx.core.http.HttpServerOptions;
import jakarta.inject.Singleton;

/**
 * Keeps connections without TLS on HTTP/1.1. Vert.x would accept an {@code Upgrade: h2c} before the request's body has
 * arrived, at which curl stops sending it, and would take that body without back-pressure. It has no setting that
 * declines the upgrade alone.
 */
@Singleton
@Unremovable
class PlainTextProtocol implements HttpServerOptionsCustomizer {
    @Override
    public void customizeHttpServer(HttpServerOptions options) {
        options.setHttp2ClearTextEnabled(false);
    }
}
