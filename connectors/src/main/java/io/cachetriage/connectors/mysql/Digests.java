package io.cachetriage.connectors.mysql;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.RecentMap;
import io.cachetriage.core.sql.SqlLexer;
import io.cachetriage.core.sql.SqlShape;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns performance_schema's running totals into each interval's load by query class. */
final class Digests {
    private static final String PREPARED = "(prepared statements)";
    private static final String OVERFLOW = "(classes beyond the digest table)";
    private static final int MOST_CLASSES = 20_000;
    private static final int POLLS_AFTER_DENIAL = 60;
    private static final double PICOSECONDS = 1e12;
    // The second part always gives a row, which keeps this statement out of Empty_queries.
    private static final String SQL = MysqlConnections.OWN
            + "SELECT CONCAT_WS('/', SCHEMA_NAME, DIGEST), DIGEST_TEXT, COUNT_STAR, SUM_TIMER_WAIT, SUM_ROWS_SENT"
            + " FROM performance_schema.events_statements_summary_by_digest"
            + " WHERE LAST_SEEN >= NOW() - INTERVAL ? SECOND"
            + " UNION ALL SELECT '" + PREPARED + "', NULL, COUNT_STAR, SUM_TIMER_WAIT, SUM_ROWS_SENT"
            + " FROM performance_schema.events_statements_summary_global_by_event_name"
            + " WHERE EVENT_NAME = 'statement/com/Execute'";
    private static final Duration EVER = Duration.ofDays(3650);

    private final SqlLexer lexer = new SqlLexer();
    private final Map<String, Totals> known = new RecentMap<>(MOST_CLASSES);
    private @Nullable Instant lastRead;
    private int selectsRun;
    private int restingPolls;
    private @Nullable Problem problem;

    /** @param fingerprint null for a class that is not a read of the application's tables */
    private record Totals(@Nullable String fingerprint, long count, double seconds, long rows) {}

    int selectsRun() {
        return selectsRun;
    }

    @Nullable
    Problem problem() {
        return problem;
    }

    /**
     * The classes of the interval, or null if they are not known.
     *
     * @param selects all SELECTs that the server counted in it
     */
    @Nullable
    List<QueryClass> read(Connection connection, long selects, @Nullable Duration interval) throws SQLException {
        if (restingPolls > 0) {
            restingPolls--;
            return null;
        }
        Instant now = Instant.now();
        Duration since =
                lastRead == null ? EVER : Duration.between(lastRead, now).abs();
        Map<String, Totals> changes;
        selectsRun++;
        try {
            changes = changes(connection, since.plusSeconds(3));
        } catch (SQLException error) {
            if (!MysqlProblems.isRefusal(error)) {
                throw error;
            }
            problem = Problem.DENIED;
            restingPolls = POLLS_AFTER_DENIAL;
            return null;
        }
        problem = null;
        boolean first = lastRead == null;
        lastRead = now;
        if (first || interval == null) {
            return null;
        }
        // After skipped polls the change covers several intervals.
        double share = since.compareTo(interval.multipliedBy(3).dividedBy(2)) > 0
                ? (double) interval.toMillis() / since.toMillis()
                : 1;
        return classes(changes, selects, share);
    }

    private Map<String, Totals> changes(Connection connection, Duration window) throws SQLException {
        Map<String, Totals> changes = new HashMap<>();
        try (PreparedStatement statement = connection.prepareStatement(SQL)) {
            statement.setLong(1, window.toSeconds());
            statement.setFetchSize(500);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    String id = rows.getString(1);
                    Totals before = known.get(id);
                    String fingerprint = before == null ? fingerprint(id, rows.getString(2)) : before.fingerprint();
                    Totals now =
                            new Totals(fingerprint, rows.getLong(3), rows.getDouble(4) / PICOSECONDS, rows.getLong(5));
                    known.put(id, now);
                    // A total that fell was truncated, and counts from zero again.
                    Totals change = before == null || now.count() < before.count() ? now : add(now, before, -1);
                    if (fingerprint != null && change.count() > 0) {
                        changes.merge(fingerprint, change, (one, other) -> add(one, other, 1));
                    }
                }
            }
        }
        return changes;
    }

    private @Nullable String fingerprint(String id, @Nullable String text) {
        if (text == null) {
            return id.equals(PREPARED) ? PREPARED : OVERFLOW;
        }
        SqlShape shape = lexer.read(text);
        return shape.select() && shape.readsTable() ? shape.fingerprint() : null;
    }

    /** The two catch-all classes hold writes too, and some servers also digest them: each gets only unclaimed reads. */
    private static List<QueryClass> classes(Map<String, Totals> changes, long selects, double share) {
        Map<String, Totals> catchAll = new LinkedHashMap<>();
        for (String name : List.of(PREPARED, OVERFLOW)) {
            Totals change = changes.remove(name);
            if (change != null) {
                catchAll.put(name, change);
            }
        }
        List<QueryClass> classes = new ArrayList<>();
        changes.forEach((name, change) -> classes.add(scaled(name, change, share)));
        catchAll.forEach((name, change) -> {
            long unclaimed =
                    selects - classes.stream().mapToLong(QueryClass::count).sum();
            if (unclaimed > 0) {
                classes.add(scaled(name, change, Math.min(share, (double) unclaimed / change.count())));
            }
        });
        return QueryClass.heaviest(
                classes.stream().filter(load -> load.count() > 0).toList());
    }

    private static QueryClass scaled(String fingerprint, Totals change, double share) {
        return new QueryClass(
                fingerprint,
                Math.round(change.count() * share),
                Math.max(0, change.seconds() * share),
                Math.round(change.rows() * share),
                null,
                null,
                null);
    }

    private static Totals add(Totals one, Totals other, int sign) {
        return new Totals(
                one.fingerprint(),
                one.count() + sign * other.count(),
                one.seconds() + sign * other.seconds(),
                one.rows() + sign * other.rows());
    }
}
