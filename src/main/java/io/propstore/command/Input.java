package io.propstore.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.base.Utf8;
import io.propstore.access.Login;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.ValueType;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.vertx.core.buffer.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;

/** What a command is given beside its parameters. Its bytes can be taken once. */
public sealed interface Input {
    Input NONE = new Data(NullNode.getInstance());

    /** In a pipeline: the body, or the step's {@code input}. */
    record Data(JsonNode value) implements Input {}

    /** On the REST routes: the bytes that a property is to hold, and the type that they were sent as. */
    record Content(Buffer bytes, Optional<ValueType> type) implements Input {}

    /** Over HTTP: the request, whose body is empty here if it was a form or stood for the parameter {@code value}. */
    non-sealed interface Request extends Input {
        /** Returns a header's value. Several lines of it are joined by commas. */
        Optional<String> header(String name);

        Login login();

        /** Whether it is declared as a form, as curl does with any body unless told otherwise. */
        default boolean isForm() {
            return isDeclaredAs("application/x-www-form-urlencoded");
        }

        default boolean isMultipart() {
            return isDeclaredAs("multipart/form-data");
        }

        /** The body's type. That of a form counts as none. */
        default Optional<ValueType> type() {
            return header("Content-Type")
                    .filter(type -> !type.isBlank() && !isForm())
                    .map(ValueType::parse);
        }

        /** The whole body. Past the limit it fails as {@code too_large}. */
        Uni<Buffer> bytes(long limit);

        /** The body as it arrives, with back-pressure. */
        Multi<Buffer> stream();

        private boolean isDeclaredAs(String type) {
            return header("Content-Type")
                    .filter(sent -> sent.regionMatches(true, 0, type, 0, type.length()))
                    .isPresent();
        }
    }

    /** Decodes UTF-8, or refuses it as {@code invalid_value}. */
    static String text(Buffer buffer) {
        byte[] bytes = buffer.getBytes();
        if (!Utf8.isWellFormed(bytes)) {
            throw ErrorCode.INVALID_VALUE.problem(
                    "The text is not UTF-8. Save it as UTF-8, or name its charset in the Content-Type."
                            + " Binary content needs a binary type such as application/octet-stream.");
        }
        return new String(bytes, UTF_8);
    }

    /** Decodes by the charset that the type names, or else as UTF-8. */
    static String text(Buffer buffer, ValueType type) {
        String name = type.parameter("charset").orElse(UTF_8.name());
        try {
            Charset charset = Charset.forName(name);
            return charset.equals(UTF_8)
                    ? text(buffer)
                    : charset.newDecoder()
                            .decode(ByteBuffer.wrap(buffer.getBytes()))
                            .toString();
        } catch (CharacterCodingException _) {
            throw ErrorCode.INVALID_VALUE.problem("The text is not " + Problem.quote(name) + ", which its type names.");
        } catch (IllegalArgumentException _) {
            throw ErrorCode.INVALID_VALUE.problem("The charset " + Problem.quote(name) + " is unknown. Use UTF-8.");
        }
    }
}
