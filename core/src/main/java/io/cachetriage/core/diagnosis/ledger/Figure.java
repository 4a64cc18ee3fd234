package io.cachetriage.core.diagnosis.ledger;

/** The quantities that the ledger compares with their normal values. Rates are per second. */
public enum Figure {
    HITS,
    MISSES,
    READS,
    EXPIRED,
    EVICTED,
    DELETES,
    STORES,
    /** Keys that came into being: the growth in keys plus those that went. */
    CREATED,
    /** Stores that created no key. */
    OVERWRITES,
    /** Misses that created no key. */
    FRUITLESS_MISSES,
    /** Misses less stores, which counters that come and go do not disturb. */
    UNANSWERED_MISSES,
    KEY_GROWTH,

    SAMPLED_REFILLS,
    /** As counted, not scaled by coverage: a stampede is too short to extrapolate from. */
    SAMPLED_DUPLICATES,
    /** Null markers stored. */
    MARKERS,
    /** Reads of keys that do not exist and were not stored, in patterns that are otherwise cached. */
    UNFILLED,

    SELECTS,
    /** Selects that found no row. */
    EMPTY,
    NON_EMPTY,
    THREADS,
    /** Seconds of statement time per second. */
    BUSY,
    LOCK_WAITS,
    LONG_RUNNING
}
