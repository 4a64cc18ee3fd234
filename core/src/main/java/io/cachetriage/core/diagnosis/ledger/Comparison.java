package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.Source;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * One second beside what its traffic would normally cause. Hits measure the traffic, because no fault raises them: three
 * times the hits explain three times the misses and queries, in whatever ratios this application has.
 */
public record Comparison(Second second, Normal normal) {
    private static final double SLOW_REFILL_SECONDS = 0.1;

    /** Never less than usual, since a quieter cache does not make the usual load a fault. */
    public double expected(Figure figure) {
        double forTraffic = normal.usual(figure) * Math.max(1, traffic());
        return isIdleWork(figure) ? Math.max(forTraffic, normal.lately(figure)) : forTraffic;
    }

    /** The excess over {@link #expected}, which may be negative; 0 if the figure or its normal value is unknown. */
    public double change(Figure figure) {
        boolean comparable = second.has(figure) && (normal.knows(figure) || !normal.known());
        return comparable ? second.get(figure) - expected(figure) : 0;
    }

    public double extra(Figure figure) {
        return Math.max(0, change(figure));
    }

    /**
     * The excess over what the remaining hits explain. Under closed-loop load a fault slows everything else down, which
     * can hide it in the total. This only ever confirms what the cache's side shows.
     */
    public double extraForTraffic(Figure figure) {
        return second.has(figure) ? Math.max(0, second.get(figure) - normal.usual(figure) * traffic()) : 0;
    }

    /** One standard deviation: as measured, and at least that of a count. */
    public double noise(Figure figure) {
        double growth = Math.sqrt(Math.max(1, traffic()));
        boolean difference =
                figure == Figure.OVERWRITES || figure == Figure.FRUITLESS_MISSES || figure == Figure.UNANSWERED_MISSES;
        double counting = Math.sqrt(Math.max(0, expected(figure))) * (difference ? 0.7 : 1);
        return Math.max(1, Math.max(counting, normal.deviation(figure) * growth));
    }

    /** A value that only looks like a null marker is a real one where the database counted no empty result for it. */
    public double extraMarkers() {
        boolean emptyExact = second.database() != null && second.database().emptyExact();
        double markers = extra(Figure.MARKERS);
        return emptyExact && extraForTraffic(Figure.EMPTY) < 0.3 * markers ? 0 : markers;
    }

    /** The usual rate of misses that end in a new key. */
    public double expectedRefills() {
        return Math.min(expected(Figure.MISSES), expected(Figure.CREATED));
    }

    /** Each class's excess in one of its figures. */
    public Map<String, Double> extraByClass(ToDoubleFunction<ClassLoad> figure) {
        Map<String, Double> extras = new TreeMap<>();
        second.classes()
                .forEach((name, load) -> extras.put(
                        name, figure.applyAsDouble(load) - figure.applyAsDouble(normal.usualClass(name)) * traffic()));
        return extras;
    }

    /** Each pattern's excess in one of its figures. */
    public Map<String, Double> extraByPattern(ToDoubleFunction<PatternLoad> figure) {
        Map<String, Double> usual = normal.usualPatterns(figure);
        Map<String, Double> extras = new TreeMap<>();
        second.patterns()
                .forEach((name, load) -> extras.put(
                        name, figure.applyAsDouble(load) - usual.getOrDefault(name, 0.0) * Math.max(1, traffic())));
        return extras;
    }

    /** Whether statements queue in the database. Misses may then stay unanswered though their rows exist. */
    public boolean strained() {
        return extra(Figure.THREADS) >= Math.max(4, expected(Figure.THREADS))
                || extra(Figure.BUSY) >= Math.max(3, expected(Figure.BUSY));
    }

    /** The usual reads of the Redis nodes that no longer answer. */
    public double readsOfLostNodes() {
        return second.sources().stream()
                .filter(status -> status.source() == Source.REDIS && !status.works())
                .map(status -> normal.usual(then -> then.nodes().redis().get(status.address())))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .sum();
    }

    /** Whether refills take long, as when they queue in the application for a connection. */
    public boolean refillsAreSlow() {
        return second.patterns().values().stream()
                .anyMatch(load -> load.refills() >= 5
                        && load.rebuildSeconds() != null
                        && load.rebuildSeconds() >= SLOW_REFILL_SECONDS);
    }

    public boolean waitingForLocks() {
        return extra(Figure.LOCK_WAITS) >= 2;
    }

    private double traffic() {
        double usualHits = normal.usual(Figure.HITS);
        return usualHits < 1 || !second.has(Figure.HITS) ? 1 : second.get(Figure.HITS) / usualHits;
    }

    /** What the database does while the cache is idle, such as a nightly job, is normal for it too. */
    private boolean isIdleWork(Figure figure) {
        boolean ofDatabase = figure == Figure.SELECTS || figure == Figure.EMPTY || figure == Figure.NON_EMPTY;
        return ofDatabase && normal.lately(Figure.READS) < Baseline.IDLE_READS;
    }
}
