package io.cachetriage.core.fix.plan;

/** Why a family of keys is taken for cache. */
public enum CacheEvidence {
    REGISTRY,
    RECIPE,
    /** A running watch has seen it refilled after misses, with a query behind them. */
    REFILLED,
    /** It is named as Django and Rails name their pages and fragments. */
    PAGE_CACHE,
    /** It is named as Spring names a cache, and holds words or a serialised number. */
    SPRING_CACHE,
    DOCUMENTS;

    /** Whether it holds whatever the values are. */
    public boolean declared() {
        return this == REGISTRY || this == RECIPE;
    }
}
