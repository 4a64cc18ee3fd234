package io.cachetriage.core.diagnosis;

import io.cachetriage.core.diagnosis.incident.BlindSpot;
import io.cachetriage.core.diagnosis.ledger.Comparison;
import io.cachetriage.core.diagnosis.ledger.Figure;
import io.cachetriage.core.diagnosis.ledger.Second;
import io.cachetriage.core.model.observation.Source;
import java.util.ArrayList;
import java.util.List;

/** Names the evidence that a second lacks. */
final class BlindSpots {
    private BlindSpots() {}

    static List<BlindSpot> of(Comparison now) {
        Second second = now.second();
        List<BlindSpot> spots = new ArrayList<>();
        if (second.cache() == null) {
            spots.add(BlindSpot.CACHE);
        } else if (second.keys() == null && second.failing(Source.KEY_SAMPLING)) {
            spots.add(BlindSpot.KEYS);
        }
        if (second.partOfCache()) {
            spots.add(BlindSpot.CACHE_NODES);
        }
        if (second.partOfDatabase()) {
            spots.add(BlindSpot.DATABASE_NODES);
        }
        if (!second.databaseSeen() || second.database() == null) {
            spots.add(BlindSpot.DATABASE);
        } else if (!second.has(Figure.EMPTY)) {
            spots.add(BlindSpot.EMPTY_RESULTS);
        } else if (!second.database().classesComplete()) {
            spots.add(BlindSpot.QUERY_CLASSES);
        }
        if (!now.normal().known()) {
            spots.add(BlindSpot.BASELINE);
        }
        return List.copyOf(spots);
    }
}
