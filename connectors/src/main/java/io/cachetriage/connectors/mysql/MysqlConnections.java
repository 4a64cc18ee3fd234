package io.cachetriage.connectors.mysql;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.target.Address;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Properties;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** The one place that opens connections to a MySQL node. */
final class MysqlConnections {
    /** Starts each of the console's statements, so that it knows them again in the slow log and the process list. */
    static final String OWN = "/* cachetriage */ ";

    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Address address;
    private boolean encrypted;

    MysqlConnections(Address address) {
        this.address = address;
    }

    Connection open() throws SQLException {
        try {
            return Driver.connect(configuration());
        } catch (SQLException error) {
            if (encrypted || MysqlProblems.of(error, address) != Problem.SECURE_LOGIN_NEEDED) {
                throw error;
            }
            // MySQL 8's default login wants TLS. Like the mysql client by default, take the server's own certificate.
            encrypted = true;
            return Driver.connect(configuration());
        }
    }

    private Configuration configuration() throws SQLException {
        Properties options = new Properties();
        options.setProperty("user", Objects.requireNonNullElse(address.user(), ""));
        options.setProperty("password", Objects.requireNonNullElse(address.password(), ""));
        if (address.database() != null) {
            options.setProperty("database", address.database());
        }
        options.setProperty("sslMode", encrypted ? "trust" : "disable");
        options.setProperty("allowLocalInfile", "false");
        options.setProperty("allowMultiQueries", "false");
        // A TINYINT(1) column is a number, as SQL has it.
        options.setProperty("tinyInt1isBit", "false");
        options.setProperty("connectTimeout", Long.toString(TIMEOUT.toMillis()));
        options.setProperty("socketTimeout", Long.toString(TIMEOUT.toMillis()));
        // Digests are picked by their time, which must not jump with daylight saving.
        options.setProperty("sessionVariables", "time_zone='+00:00'");
        return Configuration.parse("jdbc:mariadb://" + address.hostAndPort() + "/", options);
    }
}
