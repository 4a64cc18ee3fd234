package io.cachetriage.core.diagnosis;

import io.cachetriage.core.alert.Alert;
import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.metrics.Signal;
import io.cachetriage.core.diagnosis.rules.Notice;
import java.util.List;
import java.util.Objects;

/**
 * What a second's snapshot owes to the seconds before it. With its observation, that is enough to show it again.
 *
 * @param ledger the values of {@link #LEDGER}; empty where they are unknown
 */
public record Judgement(
        HealthStatus outlook,
        List<BlindSpot> blindSpots,
        List<Alert> alerts,
        List<Double> ledger,
        List<Notice> notices) {
    static final List<Signal> LEDGER = List.of(
            Signal.LEDGER_NORMAL,
            Signal.LEDGER_ABSENT,
            Signal.LEDGER_DUPLICATE,
            Signal.LEDGER_REFILL,
            Signal.LEDGER_BYPASS,
            Signal.LEDGER_LEFT_OVER);

    public static Judgement of(Snapshot snapshot) {
        return new Judgement(
                snapshot.outlook(),
                snapshot.blindSpots(),
                snapshot.alerts(),
                LEDGER.stream()
                        .map(snapshot.vitals()::get)
                        .filter(Objects::nonNull)
                        .toList(),
                snapshot.notices());
    }
}
