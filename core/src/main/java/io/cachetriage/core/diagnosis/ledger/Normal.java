package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.RecentMap;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What each figure usually is. Medians, so that a few odd seconds do not move it. Until it is known, all are 0. */
public final class Normal {
    private static final int FEWEST_SECONDS = 4;
    private static final int MOST_CLASSES = 256;
    /** Scales a median absolute deviation to a standard deviation. */
    private static final double DEVIATION_SCALE = 1.48;

    private final List<Second> busy;
    private final List<Second> latest;
    private final Map<Figure, Double> medians = new EnumMap<>(Figure.class);
    private final Map<Figure, Double> deviations = new EnumMap<>(Figure.class);

    private final Map<String, ClassLoad> classes = new RecentMap<>(MOST_CLASSES);

    Normal(List<Second> busy, List<Second> latest) {
        this.busy = busy.size() < FEWEST_SECONDS ? List.of() : busy;
        this.latest = latest;
        for (Figure figure : Figure.values()) {
            double[] values = values(this.busy, figure);
            if (values.length > 0) {
                double median = median(values);
                medians.put(figure, median);
                deviations.put(
                        figure,
                        DEVIATION_SCALE
                                * median(Arrays.stream(values)
                                        .map(value -> Math.abs(value - median))
                                        .toArray()));
            }
        }
    }

    public boolean known() {
        return !busy.isEmpty();
    }

    public boolean knows(Figure figure) {
        return medians.containsKey(figure);
    }

    /** Whether any second at all, busy or idle, has been seen without trouble. */
    public boolean sawCalm() {
        return !latest.isEmpty();
    }

    public double usual(Figure figure) {
        return medians.getOrDefault(figure, 0.0);
    }

    public double deviation(Figure figure) {
        return deviations.getOrDefault(figure, 0.0);
    }

    /** Over the last few calm seconds, idle ones included. */
    public double lately(Figure figure) {
        return median(values(latest, figure));
    }

    /** The usual value of anything that a second holds; null where it never had one. */
    public @Nullable Double usual(Function<Second, @Nullable Double> figure) {
        double[] values = busy.stream()
                .map(figure)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
        return values.length == 0 ? null : median(values);
    }

    /** Several rules ask for it in one second. */
    public ClassLoad usualClass(String fingerprint) {
        return classes.computeIfAbsent(fingerprint, this::medianClass);
    }

    private ClassLoad medianClass(String fingerprint) {
        List<ClassLoad> loads = busy.stream()
                .filter(second -> second.database() != null)
                .map(second -> second.classes().getOrDefault(fingerprint, ClassLoad.NONE))
                .toList();
        return new ClassLoad(
                median(loads, ClassLoad::count), median(loads, ClassLoad::busy), median(loads, ClassLoad::empty), null);
    }

    /** Each pattern's usual rate of something; empty if no normal traffic was sampled. */
    public Map<String, Double> usualPatterns(ToDoubleFunction<PatternLoad> figure) {
        List<Second> sampled =
                busy.stream().filter(second -> second.keys() != null).toList();
        Map<String, Double> means = new TreeMap<>();
        sampled.forEach(second -> second.patterns()
                .forEach((name, load) -> means.merge(name, figure.applyAsDouble(load) / sampled.size(), Double::sum)));
        return means;
    }

    private static double[] values(List<Second> seconds, Figure figure) {
        return seconds.stream()
                .filter(second -> second.has(figure))
                .mapToDouble(second -> second.get(figure))
                .toArray();
    }

    private static double median(List<ClassLoad> loads, ToDoubleFunction<ClassLoad> figure) {
        return median(loads.stream().mapToDouble(figure).toArray());
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values.length == 0 ? 0 : (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
}
