package io.cachetriage.connectors.mysql;

import io.cachetriage.connectors.probe.Moment;
import io.cachetriage.connectors.probe.Poll;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.key.Redactor;
import io.cachetriage.core.model.observation.DatabaseReading;
import io.cachetriage.core.model.observation.InFlight;
import io.cachetriage.core.model.observation.QueryClass;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The readings taken over one connection. */
final class MysqlSession {
    private static final int POLLS_BETWEEN_SETTINGS = 10;
    private static final List<String> WRITES = List.of(
            "Com_insert",
            "Com_insert_select",
            "Com_update",
            "Com_update_multi",
            "Com_delete",
            "Com_delete_multi",
            "Com_replace",
            "Com_replace_select");
    private static final List<String> STATUS = Stream.concat(
                    WRITES.stream(),
                    Stream.of(
                            "Com_select",
                            "Empty_queries",
                            "Slow_queries",
                            "Threads_running",
                            "Threads_connected",
                            "Innodb_row_lock_current_waits",
                            "Connection_errors_max_connections",
                            "Uptime"))
            .toList();
    private static final List<String> SETTINGS =
            List.of("max_connections", "slow_query_log", "long_query_time", "performance_schema");

    private final Connection connection;
    private final String address;
    private final Digests digests = new Digests();
    private final ProcessList processList;
    private final Pacer digestPacer = new Pacer();
    private final Pacer processListPacer = new Pacer();
    private @Nullable NamedValues settings;
    private @Nullable Polled previous;
    private long polls;

    /** @param ownSelects how many SELECTs the console ran after this status was read */
    private record Polled(NamedValues status, Moment at, int ownSelects) {}

    MysqlSession(Connection connection, String address, Redactor redactor) {
        this.connection = connection;
        this.address = address;
        this.processList = new ProcessList(redactor);
    }

    Poll<DatabaseReading> poll() throws SQLException {
        long started = System.nanoTime();
        NamedValues status = new NamedValues(connection, "STATUS", STATUS);
        Moment at = Moment.now();
        Duration roundTrip = Duration.ofNanos(at.nanos() - started);
        if (settings == null || ++polls % POLLS_BETWEEN_SETTINGS == 0) {
            settings = new NamedValues(connection, "VARIABLES", SETTINGS);
        }
        NamedValues current = settings;
        Polled before = previous;
        Duration interval = before == null ? null : at.since(before.at());
        long selects = before == null ? 0 : Math.max(0, change(before, status, "Com_select") - before.ownSelects());

        boolean digestsOn = current.isOn("performance_schema");
        int selectsBefore = digests.selectsRun();
        List<QueryClass> classes =
                digestsOn ? digestPacer.run(roundTrip, () -> digests.read(connection, selects, interval)) : null;
        InFlight inFlight =
                processListPacer.run(roundTrip, () -> processList.read(connection, status.whole("Threads_connected")));
        previous = new Polled(status, at, digests.selectsRun() - selectsBefore);

        List<SourceStatus> extras = List.of(
                new SourceStatus(Source.DIGESTS, address, digestsOn ? digests.problem() : Problem.OFF_ON_SERVER),
                new SourceStatus(Source.PROCESS_LIST, address, processList.problem()));
        if (before == null || interval == null || change(before, status, "Com_select") < 0) {
            return new Poll<>(null, extras);
        }
        DatabaseReading reading = new DatabaseReading(
                interval,
                selects,
                status.has("Empty_queries") ? Math.max(0, change(before, status, "Empty_queries")) : null,
                Math.max(0, change(before, status, "Slow_queries")),
                Math.max(0, status.whole("Threads_running") - 1),
                status.whole("Innodb_row_lock_current_waits"),
                status.whole("Threads_connected"),
                current.whole("max_connections"),
                Math.max(0, change(before, status, "Connection_errors_max_connections")),
                status.decimal("Com_select") / Math.max(1, status.whole("Uptime")),
                current.isOn("slow_query_log") ? current.decimal("long_query_time") : null,
                classes,
                inFlight,
                status.whole("Uptime"),
                WRITES.stream()
                        .mapToLong(name -> Math.max(0, change(before, status, name)))
                        .sum());
        return new Poll<>(reading, extras);
    }

    void close() {
        MysqlConnections.close(connection);
    }

    private static long change(Polled before, NamedValues status, String name) {
        return status.whole(name) - before.status().whole(name);
    }
}
