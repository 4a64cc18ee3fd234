package io.cachetriage.core.diagnosis.metrics;

import io.cachetriage.core.model.observation.ChangedKey;
import io.cachetriage.core.model.observation.FamilyChanges;
import io.cachetriage.core.model.observation.KeyChanges;
import io.cachetriage.core.model.observation.RedisReading;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The changed keys of all primaries taken together.
 *
 * @param coverage the share of the changes that was tracked
 */
public record TrackingMetrics(double coverage, List<ChangedKey> keys, List<FamilyChanges> families) {

    /** Null unless most primaries were tracked. The others are taken to be like those. */
    static @Nullable TrackingMetrics sum(Collection<RedisReading> nodes, Map<Metric, Double> values) {
        List<KeyChanges> tracked = nodes.stream()
                .map(RedisReading::changes)
                .filter(Objects::nonNull)
                .toList();
        double primaries = Math.max(
                tracked.size(), nodes.stream().filter(RedisMetrics::isPrimary).count());
        if (tracked.size() <= Thresholds.MOST * primaries) {
            return null;
        }
        for (RedisReading node : nodes) {
            KeyChanges changes = node.changes();
            if (changes != null) {
                double scale = primaries / tracked.size() / changes.coverage();
                changes.families().forEach(family -> add(family, scale, new Rates(values, node.interval())));
            }
        }
        return new TrackingMetrics(
                tracked.stream().mapToDouble(KeyChanges::coverage).sum() / primaries,
                tracked.stream().flatMap(changes -> changes.keys().stream()).toList(),
                tracked.stream().flatMap(changes -> changes.families().stream()).toList());
    }

    private static void add(FamilyChanges family, double scale, Rates rates) {
        String cache = family.pattern();
        rates.add(Figure.KEYS_STORED.of(cache), scale * (double) family.stored());
        rates.add(Figure.KEYS_GONE.of(cache), scale * (double) family.gone());
        rates.add(Figure.KEYS_REPLACED.of(cache), scale * (double) family.replaced());
        rates.add(Figure.KEYS_REPEATED.of(cache), scale * (double) family.repeats());
        rates.add(Figure.KEYS_SMALL.of(cache), scale * (double) family.small());
    }
}
