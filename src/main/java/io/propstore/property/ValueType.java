package io.propstore.property;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.net.MediaType;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A property's media type. It is shown as it was written, and compared regardless of letter case, spaces and the
 * several names of YAML. Text is stored as Unicode, so its charset makes no difference either.
 */
public final class ValueType {
    private static final int MAX_LENGTH = 255;
    private static final int REMEMBERED = 1000;
    private static final Map<String, ValueType> PARSED = new ConcurrentHashMap<>();
    private static final Set<String> TEXT_SUBTYPES = Set.of(
            "json", "xml", "yaml", "x-yaml", "javascript", "ecmascript", "x-ndjson", "jsonl", "toml", "sql", "x-sh");
    private static final Set<String> YAML_NAMES =
            Set.of("application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml");
    private static final String CHARSET = "charset";
    private static final String KIND = "type";

    public static final ValueType TEXT = parse("text/plain");
    public static final ValueType JSON = parse("application/json");
    public static final ValueType PIPELINE = parse("application/yaml; type=pipeline");

    private final String text;
    private final MediaType media;
    private final String format;
    private final boolean base64;

    /** The form in which it is compared. */
    private final MediaType canonical;

    private ValueType(String text, MediaType media) {
        this.text = text;
        this.media = media;
        this.format = media.subtype().substring(media.subtype().lastIndexOf('+') + 1);
        this.base64 = has("encoding", "base64");
        MediaType named = YAML_NAMES.contains(essence())
                ? MediaType.create("application", "yaml").withParameters(media.parameters())
                : media;
        this.canonical = base64 ? named : named.withParameters(CHARSET, List.of());
    }

    public static ValueType parse(String text) {
        if (PARSED.size() > REMEMBERED) {
            PARSED.clear();
        }
        return PARSED.computeIfAbsent(text, ValueType::read);
    }

    private static ValueType read(String written) {
        String text = CharMatcher.anyOf("; ").trimTrailingFrom(written.strip());
        if (text.length() > MAX_LENGTH || !CharMatcher.inRange(' ', '~').matchesAllOf(text) || text.contains("*")) {
            throw noMediaType(written);
        }
        try {
            return new ValueType(text, MediaType.parse(Ascii.toLowerCase(text)));
        } catch (IllegalArgumentException e) {
            throw noMediaType(written);
        }
    }

    /** Whether the value itself is JSON text. */
    public boolean isJson() {
        return format.equals("json") && !base64;
    }

    public boolean isSchema() {
        return isJson() && has(KIND, "schema");
    }

    /** Whether the value itself is YAML text. */
    public boolean isYaml() {
        return (format.equals("yaml") || format.equals("x-yaml")) && !base64;
    }

    public boolean isPipeline() {
        return isYaml() && has(KIND, "pipeline");
    }

    public boolean isBase64() {
        return base64;
    }

    /** Whether content of this type is text, so that it needs no encoding to be a value. */
    public boolean isText() {
        return media.type().equals("text") || TEXT_SUBTYPES.contains(format);
    }

    /** The first value of a parameter, in lower case. */
    public Optional<String> parameter(String name) {
        return media.parameters().get(name).stream().findFirst();
    }

    /** Type and subtype, in lower case. */
    public String essence() {
        return media.type() + "/" + media.subtype();
    }

    /** The type of such content once it is encoded. */
    public ValueType encoded() {
        return base64 ? this : parse(text + "; encoding=base64");
    }

    /** The type of such a value once it is decoded. */
    public ValueType decoded() {
        return base64 ? parse(media.withParameters("encoding", List.of()).toString()) : this;
    }

    /**
     * Whether content that was sent as the other type has this one. Clients name a file's format, but rarely know that
     * it is a pipeline or a schema, so the other type may lack the parameter {@code type}.
     */
    public boolean covers(ValueType sent) {
        return equals(sent) || canonical.withParameters(KIND, List.of()).equals(sent.canonical);
    }

    /** The {@code Content-Type} of a value's bytes. Text is served as UTF-8, whichever charset it arrived in. */
    public String served() {
        if (base64) {
            return decoded().text;
        }
        return parameter(CHARSET)
                .map(charset -> charset.equals("utf-8")
                        ? text
                        : media.withCharset(UTF_8).toString())
                .orElseGet(() -> media.type().equals("text") || isXml() ? text + "; charset=utf-8" : text);
    }

    /** Without a label, a parser would trust the encoding that the document's first line names. */
    private boolean isXml() {
        return media.subtype().equals("xml") || media.subtype().endsWith("+xml");
    }

    private boolean has(String parameter, String value) {
        return media.parameters().containsEntry(parameter, value);
    }

    private static Problem noMediaType(String text) {
        return ErrorCode.INVALID_PARAMETER.problem(
                "The type " + Problem.quote(text) + " is not a media type such as text/plain or application/json.");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValueType that && canonical.equals(that.canonical);
    }

    @Override
    public int hashCode() {
        return canonical.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return text;
    }
}
