package io.cachetriage.drills;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Other clients make the database struggle while the cache is healthy. */
final class DatabaseTroubles {
    private static final int TOO_MANY_CONNECTIONS = 1040;
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int MOST_LEAKED = 200;
    private static final Duration RETRY = Duration.ofMillis(50);

    private DatabaseTroubles() {}

    static Script slowReports() {
        return Script.of(Truth.DATABASE)
                .setUp(scene -> scene.stage().execute("""
                        CREATE VIEW sales_history AS SELECT customer_id, total FROM orders
                        WHERE id % 40 > 0 OR SLEEP(0.02) = 0"""))
                .strike(scene -> onManyConnections(
                        scene, "SELECT customer_id DIV 100 AS region, SUM(total) FROM sales_history GROUP BY region"));
    }

    static Script lockWaits() {
        return Script.of(Truth.DATABASE)
                .strike(scene -> scene.background().start(() -> {
                    try (Connection forgetful = scene.stage().database().connect();
                            Statement statement = forgetful.createStatement()) {
                        forgetful.setAutoCommit(false);
                        statement.execute("UPDATE orders SET total = total - 1 WHERE id <= 100");
                        onManyConnections(scene, "UPDATE orders SET total = total + 1 WHERE id = 42");
                        while (scene.background().isRunning()) {
                            scene.background().pause(Duration.ofSeconds(1));
                        }
                    }
                }));
    }

    static Script connectionLeak() {
        return Script.of(Truth.DATABASE).strike(scene -> scene.background().start(() -> leak(scene)));
    }

    private static void onManyConnections(Scene scene, String sql) {
        for (int clients = scene.random().nextInt(16, 33); clients > 0; clients--) {
            scene.background().start(() -> repeat(scene, sql));
        }
    }

    private static void repeat(Scene scene, String sql) throws SQLException {
        try (Connection connection = scene.stage().database().connect();
                Statement statement = connection.createStatement()) {
            do {
                try {
                    statement.execute(sql);
                } catch (SQLException e) {
                    rethrowUnless(LOCK_WAIT_TIMEOUT, e);
                }
            } while (scene.background().pause(RETRY));
        }
    }

    private static void leak(Scene scene) throws SQLException {
        List<Connection> leaked = new ArrayList<>();
        try {
            while (leaked.size() < MOST_LEAKED && scene.background().isRunning()) {
                try {
                    leaked.add(scene.stage().database().connect());
                } catch (SQLException e) {
                    rethrowUnless(TOO_MANY_CONNECTIONS, e);
                    scene.background().pause(RETRY);
                }
            }
        } finally {
            for (Connection connection : leaked) {
                connection.close();
            }
        }
    }

    private static void rethrowUnless(int expectedCode, SQLException e) throws SQLException {
        if (e.getErrorCode() != expectedCode) {
            throw e;
        }
    }
}
