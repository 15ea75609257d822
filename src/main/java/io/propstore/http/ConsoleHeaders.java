package io.propstore.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Verify;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Confines the console, whose files Quarkus serves from {@code META-INF/resources}, to its own code and origin. */
public class ConsoleHeaders {
    private static final String PAGE = "META-INF/resources/index.html";
    private static final List<String> ROUTES = List.of("/", "/index.html", "/console/*");
    private static final Pattern IMPORT_MAP =
            Pattern.compile("<script type=\"importmap\">(.*?)</script>", Pattern.DOTALL);

    void add(@Observes Router router) throws IOException {
        Map<String, String> headers = Map.of(
                "Content-Security-Policy", policy(),
                "X-Content-Type-Options", "nosniff",
                "Referrer-Policy", "no-referrer",
                "Cross-Origin-Opener-Policy", "same-origin",
                // The files keep their names from one version to the next.
                "Cache-Control", "no-cache");
        for (String path : ROUTES) {
            router.route(path).order(0).handler(context -> {
                headers.forEach(context.response()::putHeader);
                context.next();
            });
        }
    }

    /** Images may be data, which is how a stored one is previewed. */
    private static String policy() throws IOException {
        return "default-src 'none'; script-src 'self' 'sha256-" + importMapHash() + "'; style-src 'self'; "
                + "img-src 'self' data:; font-src 'self'; connect-src 'self'; "
                + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    /** An import map has to be inline, so the policy admits this one by its hash, taken as a browser reads it. */
    private static String importMapHash() throws IOException {
        Matcher map = IMPORT_MAP.matcher(Resources.toString(Resources.getResource(PAGE), UTF_8));
        Verify.verify(map.find(), "%s has no import map", PAGE);
        String script = map.group(1).replace("\r\n", "\n");
        return Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(script, UTF_8).asBytes());
    }
}
