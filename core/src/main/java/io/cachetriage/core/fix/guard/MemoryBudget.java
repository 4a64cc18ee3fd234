package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.RedisStatus;

/** Keeps a fix from filling Redis to the point of eviction. */
final class MemoryBudget {
    private static final double USABLE_SHARE = 0.9;

    private MemoryBudget() {}

    static void require(RedisStatus cache, long bytes) {
        long free = (long) (USABLE_SHARE * cache.maxMemory()) - cache.usedMemory();
        if (cache.maxMemory() > 0 && bytes > free) {
            throw new Failure(Problem.WOULD_EVICT, (bytes + 1023) / 1024, Math.max(0, free) / 1024);
        }
    }
}
