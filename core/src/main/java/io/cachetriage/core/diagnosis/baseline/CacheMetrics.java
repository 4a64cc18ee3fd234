package io.cachetriage.core.diagnosis.baseline;

import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Window;
import java.util.List;

/** Which metrics tell of one cache, by the best source that two windows share. The server's stand in where no key is seen. */
public record CacheMetrics(String cache, Metric reads, Metric stores, Metric unfilled) {
    public static final CacheMetrics SERVER = new CacheMetrics(
            Metric.SERVER, Figure.READS.ofServer(), Figure.REFILLS.ofServer(), Figure.UNANSWERED.ofServer());

    public static CacheMetrics of(String cache, boolean tracked) {
        return new CacheMetrics(
                cache,
                Figure.CACHE_READS.of(cache),
                (tracked ? Figure.KEYS_STORED : Figure.CACHE_STORES).of(cache),
                Figure.CACHE_UNFILLED.of(cache));
    }

    /** Each cache of a window, or the server where it shows no key. */
    public static List<CacheMetrics> in(Window window) {
        boolean tracked = window.has(Figure.KEYS_STORED);
        return tracked || window.has(Figure.CACHE_READS)
                ? window.caches().map(cache -> of(cache, tracked)).toList()
                : List.of(SERVER);
    }

    public boolean isServer() {
        return cache.equals(Metric.SERVER);
    }
}
