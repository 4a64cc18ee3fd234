package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.ledger.ClassLoad;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.KeySide;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.model.observation.KeyActivity;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rows of the key and query tables. */
final class Tables {
    private Tables() {}

    static List<KeyLoad> keys(Second second) {
        KeySide side = second.keys();
        if (side == null) {
            return List.of();
        }
        double scale = second.get(Figure.READS) / side.sampledReads();
        Map<String, KeyLoad> rows = new LinkedHashMap<>();
        // Login keys share their pattern as a name, so only the busiest of them is listed.
        side.keys().stream()
                .sorted(Comparator.comparingLong((KeyActivity key) -> -key.misses())
                        .thenComparingLong(key -> -key.reads()))
                .forEach(key -> rows.putIfAbsent(
                        key.key(),
                        new KeyLoad(
                                key.key(),
                                key.reads() * scale,
                                (double) key.reads() / side.sampledReads(),
                                key.misses() * scale,
                                false)));
        side.patterns().forEach((name, load) -> {
            double misses = load.failedLookups() + load.refills();
            if (misses >= 1) {
                rows.putIfAbsent(
                        name, new KeyLoad(name, load.reads(), load.reads() / second.get(Figure.READS), misses, true));
            }
        });
        return List.copyOf(rows.values());
    }

    static List<QueryLoad> queries(Second second) {
        return second.classes().entrySet().stream()
                .filter(entry -> entry.getValue().count() > 0)
                .map(entry -> {
                    ClassLoad load = entry.getValue();
                    return new QueryLoad(entry.getKey(), load.count(), load.meanTime(), load.empty() / load.count());
                })
                .sorted(Comparator.comparingDouble(QueryLoad::rate).reversed())
                .toList();
    }
}
