package io.cachetriage.core.target;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a server is and how to log in. {@link #toString()} leaves the password out, so it is safe to show or store. */
public record Address(
        Server server,
        String host,
        int port,
        @Nullable String user,
        @Nullable String password,
        @Nullable String database) {

    // The login runs to the last @, so a password may hold @, / or # as typed.
    private static final Pattern FORM =
            Pattern.compile("(?:(?:jdbc:)?(?<scheme>[A-Za-z][\\w+-]*)://)?(?:(?<user>[^:]*?)(?::(?<password>.*))?@)?"
                    + "(?:\\[(?<ipv6>[\\w:.%]+)]|(?<host>[\\w.-]+))(?::(?<port>[^/@]*))?(?:/(?<database>[^/?@]*))?");
    private static final Pattern PERCENT_ENCODED = Pattern.compile("(?:[^%]|%\\p{XDigit}{2})*+");
    private static final int LONGEST = 4096;

    /** Reads {@code [scheme://][user[:password]@]host[:port][/database]}. */
    public static Address parse(Server server, String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (text.length() > LONGEST || !parts.matches()) {
            throw refusal(Problem.ADDRESS_MALFORMED, server);
        }
        String scheme = parts.group("scheme");
        if (scheme != null && !server.accepts(scheme)) {
            throw refusal(Problem.ADDRESS_BAD_SCHEME, server);
        }
        String user = decoded(parts.group("user"));
        if (server == Server.MYSQL && user == null) {
            throw refusal(Problem.ADDRESS_NEEDS_USER, server);
        }
        String database = decoded(parts.group("database"));
        if (server == Server.REDIS && database != null && !database.matches("[0-9]{1,6}")) {
            throw refusal(Problem.ADDRESS_BAD_DATABASE, server);
        }
        String host = Objects.requireNonNullElse(parts.group("ipv6"), parts.group("host"));
        return new Address(
                server, host, port(server, parts.group("port")), user, decoded(parts.group("password")), database);
    }

    public Address withPassword(@Nullable String newPassword) {
        return new Address(server, host, port, user, newPassword, database);
    }

    public String hostAndPort() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    @Override
    public String toString() {
        return server.scheme() + "://" + (user == null ? "" : encoded(user) + "@") + hostAndPort()
                + (database == null ? "" : "/" + encoded(database));
    }

    private static int port(Server server, @Nullable String text) {
        if (text == null) {
            return server.defaultPort();
        }
        int port = text.matches("[0-9]{1,5}") ? Integer.parseInt(text) : 0;
        if (port < 1 || port > 65_535) {
            throw refusal(Problem.ADDRESS_BAD_PORT, server);
        }
        return port;
    }

    private static @Nullable String decoded(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return null;
        }
        return PERCENT_ENCODED.matcher(text).matches()
                ? URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8)
                : text;
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private static Failure refusal(Problem problem, Server server) {
        return new Failure(problem, server.title(), server.example());
    }
}
