package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.metrics.MetricsCalculator;
import io.cachetriage.core.diagnosis.metrics.PooledSample;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Signals;
import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.model.observation.Observation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Makes snapshots of recorded seconds without diagnosing them again, so that it can begin anywhere in a run. */
public final class Restorer {
    private final MetricsCalculator summariser = new MetricsCalculator();
    private final Deque<TickMetrics> ticks = new ArrayDeque<>();

    /** For a second that will not be shown, but that those after it depend on. */
    public TickMetrics pass(Observation observation) {
        TickMetrics tick = summariser.next(observation);
        ticks.addFirst(tick);
        if (ticks.size() > Thresholds.RECENT_TICKS) {
            ticks.removeLast();
        }
        return tick;
    }

    /** The snapshot has no events, marks or keyspace. */
    public Snapshot next(Observation observation, Judgement judgement, List<Incident> incidents) {
        TickMetrics second = pass(observation);
        PooledSample pool = PooledSample.ofLatest(ticks);
        Map<Signal, Double> values = Signals.of(second);
        for (int i = 0; i < judgement.ledger().size(); i++) {
            values.put(Judgement.LEDGER.get(i), judgement.ledger().get(i));
        }
        return new Snapshot(
                observation.at(),
                judgement.outlook(),
                Signals.withTopKey(new Vitals(values), pool),
                incidents,
                List.of(),
                judgement.alerts(),
                judgement.blindSpots(),
                observation.sources(),
                Diagnoser.slowLogThreshold(observation),
                Tables.keys(pool),
                Tables.queries(second),
                NodeState.of(observation, second),
                List.of(),
                null,
                List.of(),
                judgement.notices());
    }
}
