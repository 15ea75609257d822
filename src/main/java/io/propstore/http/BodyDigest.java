package io.propstore.http;

import com.google.common.base.Ascii;
import io.propstore.command.Input;
import io.propstore.problem.ErrorCode;
import io.vertx.core.buffer.Buffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** A digest that a request's header claims for its body, and the digest of what has arrived so far. */
record BodyDigest(String header, String claimed, MessageDigest actual) {
    private static final String CONTENT_MD5 = "Content-MD5";
    private static final List<String> HEADERS = List.of(CONTENT_MD5, "Content-Digest", "Repr-Digest", "Digest");
    private static final Pattern ENTRY = Pattern.compile("(?i)(?:^|,)\\s*(md5|sha-256|sha-512)=:?([^:,;\\s]*)");

    /** Other algorithms are ignored, as RFC 9530 allows. */
    static List<BodyDigest> of(Input.Request request) {
        List<BodyDigest> digests = new ArrayList<>();
        for (String header : HEADERS) {
            request.header(header)
                    .ifPresent(value -> ENTRY.matcher(header.equals(CONTENT_MD5) ? "md5=" + value : value)
                            .results()
                            .forEach(entry ->
                                    digests.add(new BodyDigest(header, entry.group(2), algorithm(entry.group(1))))));
        }
        return digests;
    }

    void add(Buffer bytes) {
        actual.update(bytes.getBytes());
    }

    /** To be called at the body's end. It also takes hex, in which chunks of attachments are served with their MD5. */
    void verify() {
        byte[] digest = actual.digest();
        if (!claimed.equals(Base64.getEncoder().encodeToString(digest))
                && !Ascii.equalsIgnoreCase(claimed, HexFormat.of().formatHex(digest))) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "The body does not have the digest in " + header + ". Send it again.");
        }
    }

    private static MessageDigest algorithm(String name) {
        try {
            return MessageDigest.getInstance(name);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
