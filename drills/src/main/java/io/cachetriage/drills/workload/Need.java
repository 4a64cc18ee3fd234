package io.cachetriage.drills.workload;

/** What a drill asks of its workload, because its truth would otherwise be false. */
public enum Need {
    /** Ids can count up. */
    NUMERIC_IDS,
    NO_MARKERS,
    MARKERS_AT_SAME_KEY,
    MARKERS_AT_OTHER_KEY,
    /** Null markers at either key. */
    MARKERS,
    /** Losing part of the cache is not mended by the first few refills. */
    MILD_SKEW,
    /** So many keys that the cache fills and drains slowly, and they are most of Redis's memory. */
    MANY_KEYS,
    /** Three times the rate stays within the cap. */
    ROOM_TO_TRIPLE,
    /** Each caller in a stampede sends one query, and callers keep coming. */
    COUNTABLE_STAMPEDE
}
