package io.cachetriage.connectors.mysql;

import io.cachetriage.connectors.probe.Daemons;
import io.cachetriage.connectors.probe.Poll;
import io.cachetriage.connectors.probe.Probe;
import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.keys.Redactor;
import io.cachetriage.core.observation.DatabaseReading;
import io.cachetriage.core.target.Address;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Polls one MySQL or MariaDB node, and starts afresh after each lost connection. */
public final class MysqlProbe implements Probe<DatabaseReading> {
    private final Address address;
    private final Redactor redactor;
    private final MysqlConnections connections;
    private volatile @Nullable MysqlSession session;
    private volatile boolean closed;

    public MysqlProbe(Address address, Redactor redactor) {
        this.address = address;
        this.redactor = redactor;
        this.connections = new MysqlConnections(address);
    }

    @Override
    public Poll<DatabaseReading> poll() {
        try {
            MysqlSession current = session;
            if (current == null) {
                current = new MysqlSession(connections.open(), address.hostAndPort(), redactor);
                session = current;
            }
            return current.poll();
        } catch (SQLException error) {
            disconnect();
            throw new Failure(MysqlProblems.of(error, address), address.server().title(), address.hostAndPort());
        } finally {
            if (closed) {
                disconnect();
            }
        }
    }

    /** The driver's close waits for a poll in flight, which the caller should not have to. */
    @Override
    public void close() {
        closed = true;
        Daemons.named("close-mysql").newThread(this::disconnect).start();
    }

    private void disconnect() {
        MysqlSession current = session;
        session = null;
        if (current != null) {
            current.close();
        }
    }
}
