package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.diagnosis.metrics.MetricsCalculator;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.metrics.Signals;
import io.cachetriage.core.diagnosis.metrics.TickMetrics;
import io.cachetriage.core.diagnosis.metrics.Vitals;
import io.cachetriage.core.model.observation.Observation;
import java.util.List;
import java.util.Map;

/** Makes snapshots of recorded seconds without diagnosing them again, so that it can begin anywhere in a run. */
public final class Restorer {
    private final MetricsCalculator summariser = new MetricsCalculator();

    /** For a second that will not be shown. */
    public void pass(Observation observation) {
        // Only a slow log makes one second's sums depend on those before it.
        if (observation.slowLog() != null) {
            summariser.next(observation);
        }
    }

    /** The snapshot has no events, marks or keyspace. */
    public Snapshot next(Observation observation, Judgement judgement, List<Incident> incidents) {
        TickMetrics second = summariser.next(observation);
        Map<Signal, Double> values = Signals.of(second);
        for (int i = 0; i < judgement.ledger().size(); i++) {
            values.put(Judgement.LEDGER.get(i), judgement.ledger().get(i));
        }
        return new Snapshot(
                observation.at(),
                judgement.outlook(),
                new Vitals(values),
                incidents,
                List.of(),
                judgement.alerts(),
                judgement.blindSpots(),
                observation.sources(),
                Diagnoser.slowLogThreshold(observation),
                Tables.keys(second),
                Tables.queries(second),
                NodeState.of(observation, second),
                List.of(),
                null,
                List.of(),
                judgement.notices());
    }
}
