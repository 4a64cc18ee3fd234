package io.cachetriage.core.fix.access;

import java.time.Duration;

/**
 * The database at one moment.
 *
 * @param server changes with a failover
 * @param readOnly as replicas are
 */
public record DatabaseStatus(String server, boolean readOnly, long selects, long threadsRunning, Duration roundTrip) {}
