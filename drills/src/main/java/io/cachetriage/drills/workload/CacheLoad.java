package io.cachetriage.drills.workload;

import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

/**
 * The size, traffic and cost of one of the caches beside the goods.
 *
 * @param entries how many ids are in use, numbered from 1
 * @param reads entries read a second
 * @param readsPerPage how many of them one request reads together
 * @param queryTime what the query behind a miss takes
 * @param ttl of each key; the hash has none
 */
public record CacheLoad(ShopCache cache, int entries, double reads, int readsPerPage, Duration queryTime, Duration ttl)
        implements Serializable {
    public static CacheLoad rules(int entries, double reads, Duration queryTime, Duration ttl) {
        return new CacheLoad(ShopCache.RULES, entries, reads, 1, queryTime, ttl);
    }

    /** It outlives any run, so that no stampede happens by accident. */
    public static CacheLoad menu(double reads) {
        return new CacheLoad(ShopCache.MENU, 1, reads, 1, Duration.ofMillis(700), Duration.ofHours(12));
    }

    public static CacheLoad search(double reads, Duration ttl) {
        return new CacheLoad(ShopCache.SEARCH, 5_000, reads, 1, Duration.ofMillis(4), ttl);
    }

    public static CacheLoad brands(int entries, double reads) {
        return new CacheLoad(ShopCache.BRANDS, entries, reads, 1, Duration.ZERO, Duration.ZERO);
    }

    public static CacheLoad pageParts(ShopCache cache, int entries, double reads, int readsPerPage) {
        return new CacheLoad(cache, entries, reads, readsPerPage, Duration.ZERO, Duration.ofHours(1));
    }

    String description() {
        return String.format(Locale.ROOT, "%s %d at %.0f/s", cache.table(), entries, reads)
                + (readsPerPage > 1 ? " by " + readsPerPage : "")
                + (queryTime.isZero() ? "" : " " + queryTime.toMillis() + " ms");
    }
}
