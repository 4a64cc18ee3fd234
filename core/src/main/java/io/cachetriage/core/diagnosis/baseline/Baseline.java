package io.cachetriage.core.diagnosis.baseline;

import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Window;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns what is normal from the ticks in which nothing was wrong. It is told nothing during an incident, so none becomes
 * normal. Steps are measured against the recent ticks. Where those have drifted, the long-term means take their place.
 */
public final class Baseline {
    private final Thresholds thresholds;
    private final Deque<TickMetrics> recent = new ArrayDeque<>();
    private final Deque<TickMetrics> latest = new ArrayDeque<>();
    private final LongTermMeans longTerm = new LongTermMeans();
    private final QueryLinks links = new QueryLinks();
    private Instant learntUntil = Instant.EPOCH;
    private boolean priorUnchecked;
    private boolean accepted;
    private Normal normal = new Normal(Window.EMPTY, Window.EMPTY, Map.of(), Map.of(), false);

    public Baseline(Thresholds thresholds, @Nullable SavedBaseline prior) {
        this.thresholds = thresholds;
        if (prior != null) {
            longTerm.restore(prior);
            prior.links().forEach(links::add);
            learntUntil = prior.at();
            priorUnchecked = true;
        }
    }

    public Normal normal() {
        return normal;
    }

    public void learn(TickMetrics tick) {
        if (tick.redis() == null) {
            return;
        }
        keep(latest, tick, Thresholds.WARM_UP_TICKS);
        if (tick.busy()) {
            keep(recent, tick, Thresholds.RECENT_TICKS);
        }
        Window lately = new Window(List.copyOf(latest));
        if (recent.size() < Thresholds.WARM_UP_TICKS) {
            normal = new Normal(Window.EMPTY, lately, links.all(), Map.of(), false);
            return;
        }
        Window calm = Window.even(List.copyOf(recent));
        if (priorUnchecked && !describes(calm)) {
            longTerm.clear();
            links.clear();
        }
        priorUnchecked = false;
        Drift drift = Drift.of(calm, lately, longTerm, thresholds);
        Map<Metric, Double> corrected = withoutDrift(calm, drift.caches());
        boolean early = !accepted && longTerm.ticks() < Thresholds.FEWEST_SAMPLES && !drift.rising();
        Map<Metric, Double> assumed = early ? StartupCheck.abnormal(calm, thresholds) : Map.of();
        if (!assumed.isEmpty()) {
            longTerm.clear();
            corrected = new HashMap<>(assumed);
            for (Metric metric : effectsOfMisses(calm)) {
                corrected.putIfAbsent(metric, 0.0);
            }
        } else {
            learnLongTerm(calm, drift.rising());
        }
        links.fit(calm, thresholds);
        normal = new Normal(calm, lately, links.all(), corrected, !assumed.isEmpty());
    }

    /** A cache that never missed is linked when an incident first shows its queries. */
    public void link(String queryClass, QueryLink link) {
        links.add(queryClass, link);
    }

    public Map<String, QueryLink> links() {
        return links.all();
    }

    /** Whatever comes next is normal. */
    public void accept() {
        forget();
        accepted = true;
    }

    /** What was normal for some of the nodes says nothing of the totals once others come into sight. */
    public void forgetIfOutgrown(TickMetrics tick) {
        if (tick.nodes().outgrow(recent)) {
            forget();
        }
    }

    /** Null until a minute of calm has been seen. */
    public @Nullable SavedBaseline save(List<PastJob> jobs) {
        return longTerm.ticks() < Thresholds.ANCHOR_TICKS ? null : longTerm.save(learntUntil, links.all(), jobs);
    }

    private void forget() {
        recent.clear();
        latest.clear();
        longTerm.clear();
        normal = new Normal(Window.EMPTY, Window.EMPTY, links.all(), Map.of(), false);
    }

    /** A recording's lead-in brings ticks that its saved baseline already holds. */
    private void learnLongTerm(Window calm, boolean rising) {
        List<TickMetrics> ticks = calm.ticks();
        for (int i = longTerm.ticks() == 0 ? ticks.size() - 1 : 0; i >= 0; i--) {
            if (longTerm.ticks() == 0 || ticks.get(i).at().isAfter(learntUntil)) {
                longTerm.learn(ticks.get(i), rising);
                learntUntil = ticks.get(i).at();
            }
        }
    }

    /** A prior yields when most reads are of caches, or most queries of classes, that it has never seen. */
    private boolean describes(Window calm) {
        return Stream.of(Figure.CACHE_READS, Figure.QUERY_COUNT)
                .filter(longTerm::has)
                .allMatch(figure -> {
                    Map<Boolean, Double> known = calm.metrics().stream()
                            .filter(metric -> metric.figure() == figure)
                            .collect(Collectors.partitioningBy(
                                    metric -> longTerm.mean(metric) > 0, Collectors.summingDouble(calm::count)));
                    return known.getOrDefault(true, 0.0) >= Thresholds.NEGLIGIBLE * known.getOrDefault(false, 0.0);
                });
    }

    private Map<Metric, Double> withoutDrift(Window calm, Map<String, Double> drifted) {
        Map<Metric, Double> corrected = new HashMap<>();
        if (!drifted.isEmpty()) {
            double traffic = calm.mean(Figure.READS) / Math.max(1, longTerm.mean(Figure.READS.ofServer()));
            for (Metric metric : effectsOfMisses(calm)) {
                corrected.put(metric, traffic * longTerm.mean(metric));
            }
            calm.metrics().stream()
                    .filter(metric -> drifted.containsKey(metric.subject())
                            && metric.figure().scope() != Figure.Scope.SERVER
                            && metric.figure() != Figure.CACHE_READS)
                    .forEach(metric ->
                            corrected.put(metric, drifted.getOrDefault(metric.subject(), 1.0) * longTerm.mean(metric)));
        }
        return corrected;
    }

    /** What a cache's misses raise beside its own figures, and so cannot be trusted where those cannot. */
    private static List<Metric> effectsOfMisses(Window calm) {
        Set<Figure> ofServer = EnumSet.of(
                Figure.MISSES,
                Figure.REFILLS,
                Figure.UNANSWERED,
                Figure.EXPIRED,
                Figure.EVICTED,
                Figure.DELETED,
                Figure.SELECTS,
                Figure.EMPTY,
                Figure.WRITES);
        return calm.metrics().stream()
                .filter(metric -> metric.figure().scope() == Figure.Scope.QUERIES || ofServer.contains(metric.figure()))
                .toList();
    }

    private static void keep(Deque<TickMetrics> window, TickMetrics tick, int most) {
        window.addFirst(tick);
        if (window.size() > most) {
            window.removeLast();
        }
    }
}
