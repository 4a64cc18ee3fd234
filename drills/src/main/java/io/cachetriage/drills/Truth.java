package io.cachetriage.drills;

import io.cachetriage.drills.workload.ShopCache;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is really wrong, in the words of the console's JSON.
 *
 * @param cause null where any will do
 * @param caches those that may rightly be named first
 * @param fromOneClient whether it all comes through one of the shop's servers
 */
public record Truth(String kind, @Nullable String cause, Set<ShopCache> caches, boolean fromOneClient) {
    static final Truth DATABASE = new Truth("database", null, Set.of(), false);
    static final Truth KEY_CHANGE = avalanche("key-change", ShopCache.GOODS);

    static Truth penetration(String cause, ShopCache cache) {
        return new Truth("penetration", cause, Set.of(cache), false);
    }

    static Truth breakdown(String cause, ShopCache cache) {
        return new Truth("breakdown", cause, Set.of(cache), false);
    }

    static Truth avalanche(@Nullable String cause, ShopCache... caches) {
        return new Truth("avalanche", cause, Set.of(caches), false);
    }

    static Truth redis(String cause) {
        return new Truth("redis", cause, Set.of(), false);
    }

    Truth throughOneClient() {
        return new Truth(kind, cause, caches, true);
    }
}
