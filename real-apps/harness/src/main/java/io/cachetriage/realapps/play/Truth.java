package io.cachetriage.realapps.play;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a fault is. {@code caches} are named as by {@link Application#cacheOf}. */
public record Truth(String kind, @Nullable String cause, List<String> caches) {
    public static final String EVERY_CACHE = "*";

    public static Truth penetration(String cause, String... caches) {
        return new Truth("penetration", cause, List.of(caches));
    }

    public static Truth breakdown(String cause, String cache) {
        return new Truth("breakdown", cause, List.of(cache));
    }

    public static Truth avalanche(String cause, String... caches) {
        return new Truth("avalanche", cause, List.of(caches));
    }

    public static Truth redis(String cause) {
        return new Truth("redis", cause, List.of());
    }
}
