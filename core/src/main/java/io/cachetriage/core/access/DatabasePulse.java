package io.cachetriage.core.access;

/**
 * The database at one moment.
 *
 * @param server changes with a failover
 * @param readOnly as replicas are
 */
public record DatabasePulse(String server, boolean readOnly, long selects, long threadsRunning) {}
