package io.cachetriage.core.fix.access;

import java.time.Duration;

/**
 * Redis at one moment.
 *
 * @param server changes with a restart or a failover
 * @param maxMemory 0 when there is no limit
 */
public record RedisStatus(
        String server,
        boolean primary,

        long hits,
        long misses,
        long keys,
        long usedMemory,
        long maxMemory,
        double cpuSeconds,
        Duration roundTrip) {}
