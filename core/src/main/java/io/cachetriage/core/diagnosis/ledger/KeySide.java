package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.FamilySample;
import io.cachetriage.core.model.observation.KeyActivity;
import io.cachetriage.core.model.observation.KeySample;
import io.cachetriage.core.model.observation.RedisReading;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The key samples taken together.
 *
 * @param keys with their counts as sampled, and their reads as if every node had the same coverage
 * @param sampledReads all reads in the samples
 */
public record KeySide(double coverage, long sampledReads, List<KeyActivity> keys, Map<String, PatternLoad> patterns) {
    private static final int FEWEST_READS = 10;
    /** A pattern that is nearly all the traffic is the cache, even while nothing in it is found. */
    private static final double DOMINANT_SHARE = 0.9;

    static @Nullable KeySide sum(Collection<RedisReading> nodes, Map<Figure, Double> figures) {
        List<KeySample> samples = new ArrayList<>();
        Map<String, PatternLoad> patterns = new TreeMap<>();
        long sampledReads = 0;
        for (RedisReading node : nodes) {
            KeySample sample = node.sample();
            if (sample != null && sample.reads() >= FEWEST_READS) {
                sampledReads += sample.reads();
                samples.add(sample);
                add(sample, new Rates(figures, node.interval()), patterns);
            }
        }
        if (sampledReads == 0) {
            return null;
        }
        long allReads =
                nodes.stream().mapToLong(node -> node.hits() + node.misses()).sum();
        return new KeySide(
                (double) sampledReads / Math.max(allReads, sampledReads),
                sampledReads,
                onOneScale(samples, sampledReads),
                patterns);
    }

    /** A hot node is sampled more thinly than the others, which must not make its keys look cooler. */
    private static List<KeyActivity> onOneScale(List<KeySample> samples, long sampledReads) {
        double coverage = sampledReads
                / samples.stream()
                        .mapToDouble(sample -> sample.reads() / sample.coverage())
                        .sum();
        return samples.stream()
                .flatMap(sample -> sample.keys().stream()
                        .map(key -> new KeyActivity(
                                key.key(),
                                key.pattern(),
                                Math.round(key.reads() * coverage / sample.coverage()),
                                key.misses(),
                                key.duplicates(),
                                key.deleted(),
                                key.absent(),
                                key.rebuildSeconds())))
                .toList();
    }

    private static void add(KeySample sample, Rates rates, Map<String, PatternLoad> patterns) {
        double scale = rates.perSecond(1 / sample.coverage());
        for (FamilySample activity : sample.patterns()) {
            PatternLoad load = new PatternLoad(
                    activity.reads() * scale,
                    activity.refills() * scale,
                    activity.markers() * scale,
                    activity.unfilled() * scale,
                    activity.served() || activity.reads() >= DOMINANT_SHARE * sample.reads(),
                    activity.absentIds(),
                    activity.rebuildSeconds());
            patterns.merge(activity.pattern(), load, PatternLoad::plus);
            rates.addLevel(Figure.SAMPLED_REFILLS, load.refills());
            rates.addLevel(Figure.SAMPLED_DUPLICATES, (double) activity.duplicates());
            rates.addLevel(Figure.MARKERS, load.markers());
            rates.addLevel(Figure.UNFILLED, load.served() ? load.unfilled() : 0);
        }
    }
}
