package io.cachetriage.core.model.observation;

import org.jspecify.annotations.Nullable;

/** A Redis node's totals since it started or its statistics were reset: the only trace of what came before the watch. */
public record Lifetime(long hits, long misses, long expired, long evicted, long flushes) {
    public Lifetime plus(Lifetime other) {
        return new Lifetime(
                hits + other.hits,
                misses + other.misses,
                expired + other.expired,
                evicted + other.evicted,
                flushes + other.flushes);
    }

    /** Null for a cache that has never had a hit. */
    public @Nullable Double missShare() {
        return hits == 0 ? null : (double) misses / (hits + misses);
    }
}
