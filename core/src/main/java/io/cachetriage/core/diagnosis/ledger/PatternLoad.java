package io.cachetriage.core.diagnosis.ledger;

import io.cachetriage.core.model.observation.IdSpread;
import org.jspecify.annotations.Nullable;

/** One key pattern's rates, scaled up from the sample. The parts are those of {@link PatternActivity}. */
public record PatternLoad(
        double reads,
        double refills,
        double markers,
        double unfilled,
        boolean served,
        @Nullable IdSpread absentIds,
        @Nullable Double rebuildSeconds) {

    public double failedLookups() {
        return markers + unfilled;
    }

    PatternLoad plus(PatternLoad other) {
        return new PatternLoad(
                reads + other.reads,
                refills + other.refills,
                markers + other.markers,
                unfilled + other.unfilled,
                served || other.served,
                absentIds == null ? other.absentIds : absentIds,
                rebuildSeconds == null ? other.rebuildSeconds : rebuildSeconds);
    }
}
