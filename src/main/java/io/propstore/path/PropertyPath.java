package io.propstore.path;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Utf8;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.text.Normalizer;

/** The place of a property. Text from a user becomes one through {@link #parse} alone. */
@RegisterForReflection
public record PropertyPath(String namespace, String local) {
    static final String ROOT = "/pipeforce/";

    /** What a database index entry has room for, and so the most that the limit can be set to. */
    static final int MAX_BYTES = 2048;

    /** Reads an absolute path, or one that is local to the given namespace. */
    public static PropertyPath parse(String text, String namespace) {
        PropertyPath path = parseAllowingWildcards(text, namespace);
        if (path.local.indexOf('*') >= 0) {
            throw invalid(text, "has a '*', which only a pattern may have");
        }
        return path;
    }

    static PropertyPath parseAllowingWildcards(String text, String namespace) {
        if (text.length() > 4 * MAX_BYTES) {
            throw invalid(text, "is too long");
        }
        String normal = Normalizer.normalize(text, Normalizer.Form.NFC);
        checkCharacters(normal);
        PropertyPath path = normal.startsWith("/") ? splitAbsolute(normal) : new PropertyPath(namespace, normal);
        path.checkSegments();
        return path.within(MAX_BYTES);
    }

    /** This path, unless its local part is longer than the limit. */
    public PropertyPath within(int maxBytes) {
        int bytes = Utf8.encodedLength(local);
        if (bytes > maxBytes) {
            throw invalid(local, "is " + bytes + " bytes long; the limit is " + maxBytes);
        }
        return this;
    }

    /** The path of something below this one. */
    public PropertyPath resolve(String rest) {
        return parse(local + "/" + rest, namespace);
    }

    /** The local path of the folder that holds this one; empty at the root. */
    public String folder() {
        return local.substring(0, Math.max(0, local.lastIndexOf('/')));
    }

    /** The absolute form. */
    @JsonValue
    @Override
    public String toString() {
        return ROOT + namespace + "/" + local;
    }

    private static PropertyPath splitAbsolute(String text) {
        int end = text.indexOf('/', ROOT.length());
        if (!text.startsWith(ROOT) || end <= ROOT.length() || text.lastIndexOf('*', end) >= 0) {
            throw invalid(text, "starts with a slash but not with /pipeforce/<namespace>/; leave the slash out");
        }
        return new PropertyPath(text.substring(ROOT.length(), end), text.substring(end + 1));
    }

    private static void checkCharacters(String text) {
        for (int index = 0; index < text.length(); ) {
            int point = text.codePointAt(index);
            if (Character.isISOControl(point)
                    || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                throw invalid(text, "has the character U+%04X, which is not printable".formatted(point));
            }
            index += Character.charCount(point);
        }
    }

    private void checkSegments() {
        if (local.isEmpty()) {
            throw ErrorCode.INVALID_PATH.problem("The path is empty.");
        }
        if (local.endsWith("/")) {
            throw invalid(local, "ends with a slash");
        }
        String framed = "/" + local + "/";
        if (framed.contains("//")) {
            throw invalid(local, "has an empty segment");
        }
        if (framed.contains("/./") || framed.contains("/../")) {
            throw invalid(local, "has the segment '" + (framed.contains("/./") ? "." : "..") + "'");
        }
    }

    static Problem invalid(String text, String fault) {
        return ErrorCode.INVALID_PATH.problem("The path " + Problem.quote(text) + " " + fault + ".");
    }
}
