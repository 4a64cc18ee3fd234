package io.cachetriage.core.model.sampling;

import org.jspecify.annotations.Nullable;

/**
 * How hard a Redis node works, which decides how much of it may be sampled.
 *
 * @param cpuShare of one core, by the main thread
 * @param largestRecentInput the biggest request buffer of the last few seconds, in bytes
 * @param freeMemory bytes below maxmemory; null without a limit
 */
public record NodeLoad(
        double commandsPerSecond,
        double inputBytesPerSecond,
        double cpuShare,
        long largestRecentInput,
        @Nullable Long freeMemory) {}
