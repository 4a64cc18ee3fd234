package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.SampleMetrics;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.model.observation.FamilySample;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.Seconds;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows of the key and query tables. */
final class Tables {
    private Tables() {}

    static List<KeyLoad> keys(TickMetrics tick) {
        SampleMetrics sample = tick.sample();
        if (sample == null) {
            return List.of();
        }
        double scale = tick.get(Figure.READS) / sample.sampledReads();
        Map<String, KeyLoad> rows = new LinkedHashMap<>();
        // Login keys share their pattern as a name, so only the busiest of them is listed.
        sample.keys().stream()
                .sorted(Comparator.comparingLong((KeyActivity key) -> -key.misses())
                        .thenComparingLong(key -> -key.reads()))
                .forEach(key -> rows.putIfAbsent(
                        key.key(),
                        new KeyLoad(
                                key.key(),
                                key.reads() * scale,
                                (double) key.reads() / sample.sampledReads(),
                                key.misses() * scale,
                                false)));
        for (FamilySample family : sample.families()) {
            String name = family.pattern();
            double reads = tick.get(Figure.CACHE_READS.of(name));
            double misses = tick.get(Figure.CACHE_MISSES.of(name));
            if (misses >= 1) {
                rows.putIfAbsent(
                        name, new KeyLoad(name, reads, reads / Math.max(reads, tick.get(Figure.READS)), misses, true));
            }
        }
        return List.copyOf(rows.values());
    }

    static List<QueryLoad> queries(TickMetrics tick) {
        return tick.classes().values().stream()
                .filter(load -> load.count() > 0)
                .map(load -> {
                    double count = tick.get(Figure.QUERY_COUNT.of(load.fingerprint()));
                    return new QueryLoad(
                            load.fingerprint(),
                            count,
                            Seconds.toDuration(tick.get(Figure.QUERY_SECONDS.of(load.fingerprint())) / count),
                            Math.max(0, 1 - tick.get(Figure.QUERY_ROWS.of(load.fingerprint())) / count));
                })
                .sorted(Comparator.comparingDouble(QueryLoad::rate).reversed())
                .toList();
    }
}
