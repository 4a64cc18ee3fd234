package io.cachetriage.core.incident;

/** What set an incident off. */
public enum Cause {
    RANDOM_IDS,
    SEQUENTIAL_IDS,
    REPEATED_IDS,

    EXPIRED,
    DELETED,

    MASS_EXPIRY,
    EVICTION,
    COLD_START,
    CACHE_DOWN,
    CACHE_BYPASSED,
    KEY_CHANGE,

    SLOW_QUERIES,
    LOCK_WAITS,
    CONNECTIONS_EXHAUSTED,

    UNKNOWN
}
