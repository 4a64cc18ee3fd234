package io.cachetriage.core.diagnosis.baseline;

import io.cachetriage.core.diagnosis.metrics.Estimate;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Window;
import java.util.HashMap;
import java.util.Map;

/** What each metric usually is: its mean over the recent calm ticks, unless those are known not to be normal. */
public final class Normal {
    private final Window recent;
    private final Window latest;
    private final Map<String, QueryLink> links;
    private final Map<Metric, Double> corrected;
    private final boolean assumed;
    private final Map<Metric, Double> dispersions = new HashMap<>();

    /**
     * @param corrected the metrics whose recent means are those of a drift or of an incident, with their normal values
     * @param assumed whether those values were never seen
     */
    Normal(Window recent, Window latest, Map<String, QueryLink> links, Map<Metric, Double> corrected, boolean assumed) {
        this.recent = recent;
        this.latest = latest;
        this.links = Map.copyOf(links);
        this.corrected = corrected;
        this.assumed = assumed;
    }

    public boolean ready() {
        return !recent.ticks().isEmpty();
    }

    /** Whether it rests on normal traffic that was really seen. */
    public boolean seen() {
        return ready() && !assumed;
    }

    /** Empty until it is {@link #ready}. */
    public Window recent() {
        return recent;
    }

    /** The last few calm ticks, idle ones included. */
    public Window latest() {
        return latest;
    }

    /** The same with its recent means as they are, for what does not depend on the caches. */
    public Normal uncorrected() {
        return new Normal(ready() ? recent : latest, latest, links, Map.of(), false);
    }

    public boolean has(Figure figure) {
        return recent.has(figure);
    }

    public double mean(Metric metric) {
        Double value = corrected.get(metric);
        return value == null ? recent.mean(metric) : value;
    }

    public double mean(Figure figure) {
        return mean(figure.ofServer());
    }

    /** The mean with its error. */
    public Estimate estimate(Metric metric) {
        double seconds = recent.seconds(metric.figure());
        return seconds == 0
                ? Estimate.ZERO
                : new Estimate(
                        mean(metric), Math.sqrt(dispersion(metric) * Math.abs(mean(metric)) * seconds + 1) / seconds);
    }

    /** How many times a random count's variance it has, once traffic is allowed for. Pages read many keys at a time. */
    public double dispersion(Metric metric) {
        return corrected.containsKey(metric) ? 1 : dispersions.computeIfAbsent(metric, this::measureDispersion);
    }

    /** By query class. */
    public Map<String, QueryLink> links() {
        return links;
    }

    private double measureDispersion(Metric metric) {
        double mean = recent.mean(metric);
        double hits = metric.figure() == Figure.HITS || metric.figure() == Figure.READS ? 0 : recent.mean(Figure.HITS);
        double plain = 0;
        double besideTraffic = 0;
        int ticks = 0;
        for (TickMetrics tick : recent.ticks()) {
            double coverage = tick.coverage(metric.figure());
            double traffic = hits == 0 ? 1 : tick.get(Figure.HITS) / hits;
            plain += coverage * Math.pow(tick.get(metric) - mean, 2);
            besideTraffic += coverage * Math.pow(tick.get(metric) - mean * traffic, 2);
            ticks += coverage > 0 ? 1 : 0;
        }
        return ticks < 2 ? 1 : Math.max(1, Math.min(plain, besideTraffic) / (ticks - 1) / Math.max(1, Math.abs(mean)));
    }
}
