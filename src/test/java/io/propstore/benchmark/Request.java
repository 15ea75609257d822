package io.propstore.benchmark;

import io.vertx.core.buffer.Buffer;

/** An HTTP request or a gRPC call. The target is sent as it stands. */
record Request(String method, String target, String type, Buffer body) {
    static final String JSON = "application/json";
    static final String TEXT = "text/plain";

    static Request get(String target) {
        return bare("GET", target);
    }

    static Request bare(String method, String target) {
        return new Request(method, target, "", Buffer.buffer());
    }

    static Request put(String target, String type, String body) {
        return new Request("PUT", target, type, Buffer.buffer(body));
    }

    static Request post(String target, String type, String body) {
        return new Request("POST", target, type, Buffer.buffer(body));
    }
}
