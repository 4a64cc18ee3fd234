package io.cachetriage.core.fix.access;

import java.time.Duration;

/**
 * Redis at one moment.
 *
 * @param server changes with a restart or a failover
 * @param maxMemory 0 when there is no limit
 * @param evicts whether it makes room at that limit, and does not refuse writes
 */
public record RedisStatus(
        String server,
        boolean primary,
        long hits,
        long misses,
        long keys,
        long usedMemory,
        long maxMemory,
        boolean evicts,
        double cpuSeconds,
        Duration roundTrip) {}
