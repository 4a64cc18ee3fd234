package io.cachetriage.core.diagnosis.metrics;

import java.time.Duration;
import java.util.Map;

/** Adds one node's counts to the tick's values, by that node's own interval. */
record Rates(Map<Metric, Double> values, Duration interval) {

    double perSecond(double count) {
        return count * 1e3 / Math.max(1, interval.toMillis());
    }

    void add(Figure figure, long count) {
        add(figure.ofServer(), (double) count);
    }

    void add(Metric metric, double count) {
        if (count != 0 || metric.figure().scope() == Figure.Scope.SERVER) {
            values.merge(metric, perSecond(count), Double::sum);
        }
    }

    void addLevel(Metric metric, double level) {
        values.merge(metric, level, Double::sum);
    }

    void keepHighest(Figure figure, double count) {
        values.merge(figure.ofServer(), perSecond(count), Math::max);
    }
}
