package io.cachetriage.core.diagnosis.baseline;

import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.Window;
import java.util.Map;
import java.util.TreeMap;

/** Finds the caches that lately miss several times as often as they do in the long run. */
final class Drift {
    private Drift() {}

    /** Each with the growth of its reads since then. */
    static Map<String, Double> of(Window recent, LongTermMeans longTerm, Thresholds thresholds) {
        Map<String, Double> drifted = new TreeMap<>();
        for (CacheMetrics cache : CacheMetrics.in(recent)) {
            if (!longTerm.has(cache.stores().figure())) {
                continue;
            }
            boolean sampled = recent.has(cache.reads().figure())
                    && longTerm.has(cache.reads().figure());
            Metric reads = sampled ? cache.reads() : Figure.READS.ofServer();
            Estimate usual = longTerm.estimate(cache.stores()).plus(longTerm.estimate(cache.unfilled()));
            Estimate now = recent.estimate(cache.stores()).plus(recent.estimate(cache.unfilled()));
            double usualReads = Math.max(longTerm.estimate(reads).atLeast(), usual.atMost());
            double growth = Math.max(1, recent.estimate(reads).atMost() / usualReads);
            Estimate extra = now.minus(usual.times(growth));
            if (now.value() >= Thresholds.DRIFT * growth * usual.value()
                    && thresholds.beyondNoise(extra)
                    && (!sampled || extra.value() >= 2 * Thresholds.HIT_RATE_DROP * recent.mean(reads))) {
                drifted.put(cache.cache(), growth);
            }
        }
        return drifted;
    }
}
