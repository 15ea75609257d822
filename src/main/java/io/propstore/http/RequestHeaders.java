package io.propstore.http;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.propstore.pipeline.Requests;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import java.util.Set;

/** Refuses a request whose headers say something about its body or its write that no route would respect. */
final class RequestHeaders {
    static final String NAMESPACE = "X-Namespace";

    private static final List<String> SINGLE =
            List.of("Authorization", "Content-Type", NAMESPACE, Requests.IDEMPOTENCY_KEY);
    private static final Splitter LIST = Splitter.on(',').trimResults().omitEmptyStrings();

    private RequestHeaders() {}

    static void check(MultiMap headers) {
        for (String name : SINGLE) {
            if (headers.contains(name) && Set.copyOf(headers.getAll(name)).size() > 1) {
                throw ErrorCode.INVALID_PARAMETER.problem("The header " + name + " is given twice.");
            }
        }
        if (headers.contains(HttpHeaders.CONTENT_RANGE)) {
            throw ErrorCode.INVALID_PARAMETER.problem("Content-Range would write only a part, which is not supported."
                    + " Send the whole body, or upload an attachment in chunks.");
        }
        requireCoding(headers, HttpHeaders.CONTENT_ENCODING, "identity");
        requireCoding(headers, HttpHeaders.TRANSFER_ENCODING, "chunked");
    }

    /** Refuses the condition on a time, which a write cannot test since no answer has a {@code Last-Modified}. */
    static void checkWrite(MultiMap headers) {
        if (headers.contains("If-Unmodified-Since")) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "If-Unmodified-Since is not supported. Send If-Match with the ETag.");
        }
    }

    private static void requireCoding(MultiMap headers, CharSequence name, String supported) {
        if (!headers.contains(name)) {
            return;
        }
        for (String coding : LIST.split(String.join(",", headers.getAll(name)))) {
            if (!Ascii.equalsIgnoreCase(coding, supported)) {
                throw ErrorCode.UNSUPPORTED_ENCODING.problem("The body has the " + name + " " + Problem.quote(coding)
                        + ". Send it uncompressed. To store a compressed file, name its format in Content-Type alone.");
            }
        }
    }
}
