package io.propstore.access;

import com.google.common.base.Ascii;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What can be known of a secret.
 *
 * @param host where it may be sent: in lower case, with a port unless any will do, and after {@code http://} if
 *     it may go there unencrypted
 * @param header the request header that carries it
 */
@RegisterForReflection
public record Secret(String name, String host, String header) {
    private static final String PLAIN_HTTP = "http://";
    private static final Pattern LOOPBACK = Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
    private static final Pattern HOST =
            Pattern.compile("(http://)?([a-z0-9_.-]{1,253}|\\[[0-9a-f:.]{2,45}])(:[1-9]\\d{0,4})?");
    private static final Pattern HEADER = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final int LONGEST_HEADER = 128;
    private static final Set<String> FRAMING =
            Set.of("host", "content-length", "transfer-encoding", "connection", "upgrade", "expect");

    public Secret {
        Names.check("secret", name);
        host = Ascii.toLowerCase(host.strip()).replaceFirst("^https://", "");
        if (!HOST.matcher(host).matches()) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    "'host' must be like api.example.com, api.example.com:8443 or http://billing:8080, not "
                            + Problem.quote(host) + ".");
        }
    }

    /** One that is about to be stored. Those that are stored already open whatever their header. */
    public static Secret toStore(String name, String host, String header) {
        if (header.length() > LONGEST_HEADER || !isSettableHeader(header)) {
            throw ErrorCode.INVALID_PARAMETER.problem(
                    Problem.quote(header) + " is not the name of a header that can carry a secret.");
        }
        return new Secret(name, host, header);
    }

    /** Whether a secret or a step may set it. Those that frame the request are the HTTP client's alone. */
    public static boolean isSettableHeader(String name) {
        return HEADER.matcher(name).matches() && !FRAMING.contains(Ascii.toLowerCase(name));
    }

    boolean isFor(String otherHost, int port) {
        String lower = Ascii.toLowerCase(otherHost);
        String wanted = lower.contains(":") && !lower.startsWith("[") ? "[" + lower + "]" : lower;
        String address = host.startsWith(PLAIN_HTTP) ? host.substring(PLAIN_HTTP.length()) : host;
        return address.equals(wanted) || address.equals(wanted + ":" + port);
    }

    boolean needsTls() {
        return !host.startsWith(PLAIN_HTTP) && !LOOPBACK.matcher(host).matches();
    }
}
