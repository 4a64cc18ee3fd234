package io.cachetriage.drills.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class PrivateMariaDbTest {
    @Test
    void keepsStockSettingsAndItsDataAcrossARestartAndLeavesNothingBehind() throws SQLException {
        Path folder;
        long pid;
        try (PrivateMariaDb database = PrivateMariaDb.start()) {
            assertThat(value(database, "SELECT @@performance_schema + @@slow_query_log"))
                    .isEqualTo("0");
            assertThatThrownBy(() ->
                            DriverManager.getConnection("jdbc:mariadb://127.0.0.1:" + database.port(), "root", ""))
                    .hasMessageContaining("Access denied");
            try (Connection connection = database.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE note AS SELECT '缓存' AS word");
            }
            database.stop();
            assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);

            database.restart();

            assertThat(value(database, "SELECT word FROM note")).isEqualTo("缓存");
            folder = database.slowLog().getParent();
            pid = database.pid();
        }
        assertThat(ProcessHandle.of(pid)).isEmpty();
        assertThat(folder).doesNotExist();
    }

    @Test
    void offersDigestsAndASlowLogWhenAsked() throws SQLException {
        try (PrivateMariaDb database =
                PrivateMariaDb.start("--performance-schema=ON", "--slow-query-log=ON", "--long-query-time=0")) {
            String digests = "SELECT COUNT(*) FROM performance_schema.events_statements_summary_by_digest";

            assertThat(value(database, digests)).isNotEqualTo("0");
            assertThat(database.slowLog()).content().contains("Query_time");
        }
    }

    private static String value(PrivateMariaDb database, String sql) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
