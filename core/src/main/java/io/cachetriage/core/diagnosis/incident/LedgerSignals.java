package io.cachetriage.core.diagnosis.incident;

import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Ledger;
import io.cachetriage.core.diagnosis.metrics.Figure;
import io.cachetriage.core.diagnosis.metrics.Metric;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Signals;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.diagnosis.rules.Cause;
import io.cachetriage.core.diagnosis.rules.Finding;
import io.cachetriage.core.diagnosis.rules.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Splits one tick's database reads up by the findings, so that noise is drawn as normal. */
public final class LedgerSignals {
    private LedgerSignals() {}

    /** Every signal of the tick. The ledger's add up to its database reads, or to its misses where those are not seen. */
    public static Vitals of(Ledger ledger, List<Finding> findings) {
        TickMetrics tick = ledger.tick();
        Map<Signal, Double> values = Signals.of(tick);
        Figure total = tick.databaseSeen() ? Figure.SELECTS : Figure.MISSES;
        if (!tick.has(total)) {
            return new Vitals(values);
        }
        Map<Signal, Double> entries = new EnumMap<>(Signal.class);
        Stream.of(Signal.LEDGER_ABSENT, Signal.LEDGER_DUPLICATE, Signal.LEDGER_REFILL, Signal.LEDGER_BYPASS)
                .forEach(signal -> entries.put(signal, 0.0));
        findings.stream()
                .filter(finding -> finding.kind().isCacheIncident())
                .forEach(finding -> entries.merge(
                        signal(finding), Math.max(0, finding.cost().queries().value()), Double::sum));
        double found =
                entries.values().stream().mapToDouble(Double::doubleValue).sum();
        double excess = ledger.comparison().normal().ready() && !findings.isEmpty()
                ? excess(ledger.comparison(), total.ofServer())
                : Math.min(found, tick.get(total));
        // Findings are measured over several ticks, so they give the proportions and this tick gives the size.
        entries.forEach((signal, reads) -> values.put(signal, found == 0 ? 0 : excess * reads / found));
        values.put(Signal.LEDGER_LEFT_OVER, found == 0 ? excess : 0);
        values.put(Signal.LEDGER_NORMAL, tick.get(total) - excess);
        return new Vitals(values);
    }

    /** Under closed-loop load a fault slows everything else down, and the total may not rise at all. */
    private static double excess(Comparison comparison, Metric total) {
        double overUsual = comparison.excess(total).value();
        return overUsual > 0
                ? overUsual
                : Math.max(0, comparison.excessForTraffic(total).value());
    }

    private static Signal signal(Finding finding) {
        if (finding.kind() == Kind.AVALANCHE) {
            return finding.cause() == Cause.CACHE_DOWN || finding.cause() == Cause.CACHE_BYPASSED
                    ? Signal.LEDGER_BYPASS
                    : Signal.LEDGER_REFILL;
        }
        return finding.kind() == Kind.PENETRATION ? Signal.LEDGER_ABSENT : Signal.LEDGER_DUPLICATE;
    }
}
