package io.cachetriage.connectors.mysql;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.IdenticalStatements;
import io.cachetriage.core.model.observation.InFlight;
import io.cachetriage.core.sql.SqlLexer;
import io.cachetriage.core.sql.SqlShape;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what is running right now. */
final class ProcessList {
    private static final int MOST_STATEMENTS = 2_000;
    private static final int MOST_GROUPS = 5;
    private static final int MOST_READ_CLASSES = 8;
    /** Connections come and go between the status and the list. */
    private static final int CONNECTION_SLACK = 2;

    private final SqlLexer lexer = new SqlLexer();
    private final Redactor redactor;
    private boolean sawOtherUsers;
    private boolean hidden;

    private record Running(SqlShape shape, long seconds, boolean waitsForLock, boolean hasPlaceholders) {}

    ProcessList(Redactor redactor) {
        this.redactor = redactor;
    }

    @Nullable
    Problem problem() {
        return hidden ? Problem.DENIED : null;
    }

    /** Null if the server hides other users' statements, which it does silently without the PROCESS privilege. */
    @Nullable
    InFlight read(Connection connection, long connections) throws SQLException {
        List<Running> running = new ArrayList<>();
        String firstUser = null;
        long listed = 0;
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(100);
            try (ResultSet rows = statement.executeQuery(MysqlConnections.OWN + "SHOW FULL PROCESSLIST")) {
                while (rows.next()) {
                    listed++;
                    String user = rows.getString("User");
                    firstUser = firstUser == null ? user : firstUser;
                    sawOtherUsers |= !Objects.equals(user, firstUser);
                    String sql = rows.getString("Info");
                    if (sql != null && !sql.startsWith(MysqlConnections.OWN) && running.size() < MOST_STATEMENTS) {
                        String state = String.valueOf(rows.getString("State"));
                        running.add(new Running(
                                lexer.read(sql),
                                rows.getLong("Time"),
                                state.startsWith("Waiting for") && state.endsWith("lock"),
                                "Execute".equals(rows.getString("Command")) && sql.contains("?")));
                    }
                }
            }
        }
        hidden = !sawOtherUsers && listed + CONNECTION_SLACK < connections / 2;
        return hidden ? null : summarise(running);
    }

    private InFlight summarise(List<Running> running) {
        List<Running> longRunning =
                running.stream().filter(one -> one.seconds() >= 1).toList();
        // A prepared statement is listed without its parameters, so equal texts need not be equal lookups.
        List<IdenticalStatements> identical = running.stream()
                .filter(one -> one.shape().select() && one.shape().readsTable() && !one.hasPlaceholders())
                .collect(Collectors.groupingBy(one -> one.shape().textHash()))
                .values()
                .stream()
                .filter(group -> group.size() > 1)
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .limit(MOST_GROUPS)
                .map(group -> identical(group.get(0).shape(), group.size()))
                .toList();
        return new InFlight(
                (int) running.stream().filter(Running::waitsForLock).count(),
                longRunning.size(),
                identical,
                longRunning.stream()
                        .max(Comparator.comparingLong(Running::seconds))
                        .map(one -> one.shape().fingerprint())
                        .orElse(null),
                reads(running));
    }

    private static Map<String, Integer> reads(List<Running> running) {
        return running.stream()
                .map(Running::shape)
                .filter(shape -> shape.select() && shape.readsTable())
                .collect(Collectors.toMap(SqlShape::fingerprint, shape -> 1, Integer::sum, TreeMap::new))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MOST_READ_CLASSES)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum, LinkedHashMap::new));
    }

    private IdenticalStatements identical(SqlShape shape, int count) {
        return new IdenticalStatements(shape.fingerprint(), redactor.hash(shape.textHash()), shape.ids(), count);
    }
}
