package io.cachetriage.connectors.mysql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The answer to SHOW GLOBAL STATUS or VARIABLES. SHOW counts as no SELECT, so polling leaves the figures alone. */
final class NamedValues {
    private final Map<String, String> values = new HashMap<>();

    /** {@code what} and {@code names} are constants of this package, never input. */
    NamedValues(Connection connection, String what, List<String> names) throws SQLException {
        String sql = MysqlConnections.OWN + "SHOW GLOBAL " + what + " WHERE Variable_name IN ('"
                + String.join("','", names) + "')";
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.put(rows.getString(1), rows.getString(2));
            }
        }
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    String text(String name) {
        return values.getOrDefault(name, "");
    }

    boolean isOn(String name) {
        return "ON".equalsIgnoreCase(values.get(name));
    }

    double decimal(String name) {
        return Double.parseDouble(values.getOrDefault(name, "0"));
    }

    long whole(String name) {
        return (long) decimal(name);
    }
}
