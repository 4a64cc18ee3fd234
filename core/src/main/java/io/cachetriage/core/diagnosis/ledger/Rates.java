package io.cachetriage.core.diagnosis.ledger;

import java.time.Duration;
import java.util.Map;

/** Adds one node's counts to the second's figures, by that node's own interval. */
record Rates(Map<Figure, Double> figures, Duration interval) {
    double perSecond(double count) {
        return count * 1e3 / Math.max(1, interval.toMillis());
    }

    void add(Figure figure, long count) {
        addLevel(figure, perSecond((double) count));
    }

    void addLevel(Figure figure, double level) {
        figures.merge(figure, level, Double::sum);
    }
}
