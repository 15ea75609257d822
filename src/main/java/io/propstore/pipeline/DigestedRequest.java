package io.propstore.pipeline;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.propstore.access.Login;
import io.propstore.command.Input;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import java.util.Optional;
import java.util.function.Supplier;

/** A request that hashes its body as it is read, so that a repeat can be compared with it without storing the body. */
final class DigestedRequest implements Input.Request {
    private final Input.Request request;
    private final Hasher hasher = Hashing.sha256().newHasher();
    private final Supplier<String> digest =
            Suppliers.memoize(() -> hasher.hash().toString());

    DigestedRequest(Input.Request request) {
        this.request = request;
    }

    /** To be called after the body was read. Multipart bodies all count as equal, since each has a random boundary. */
    String digest() {
        return isMultipart() ? "multipart" : digest.get();
    }

    @Override
    public Optional<String> header(String name) {
        return request.header(name);
    }

    @Override
    public Login login() {
        return request.login();
    }

    @Override
    public Uni<Buffer> bytes(long limit) {
        return request.bytes(limit).invoke(this::add);
    }

    @Override
    public Multi<Buffer> stream() {
        return request.stream().invoke(this::add);
    }

    private void add(Buffer bytes) {
        hasher.putBytes(bytes.getBytes());
    }
}
